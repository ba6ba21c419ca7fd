// Takes the frame from a short cold function that has nothing left to do after any of its calls. LLVM makes no tail
// calls on 32-bit PowerPC.
//
// Recursion still overflows the stack, since each cycle of calls has a function that checks the stack, and that one
// uses its frame.
import { CALL, type Instruction, isCall, JUMP, JUMP_INDIRECT, RETURN } from "./code.ts";
import { effectsOf, STACK_POINTER, UNKNOWN } from "./effects.ts";
import { destinationOf } from "./jumps.ts";
import { isBranch, MOVE_FROM_LINK, MOVE_TO_LINK } from "./link-register.ts";

/** The smallest frame, which holds only the return address. */
const OPENING = [MOVE_FROM_LINK, 0x9421fff0, 0x90010014];
const CLOSING = [0x80010014, 0x38210010, MOVE_TO_LINK, RETURN];
/** Without a frame a function can call no shared copy, which costs a longer one more than its frame does. */
const LONGEST_BODY = 10;

export interface Frameless {
  /** The instructions that make and remove the frames. */
  frames: Instruction[];
  /** The calls after which the function returns, and those that never come back. */
  lastCalls: Instruction[];
  failures: Instruction[];
}

function framelessForm(routine: Instruction[], returns: Uint8Array): Frameless | undefined {
  const startsWith = (words: number[], at: number): boolean =>
    words.every((word, nth) => routine[at + nth]?.word === word);
  if (!startsWith(OPENING, 0)) return undefined;
  const closings = routine.filter((_, at) => startsWith(CLOSING, at));
  const positionOf = (item: Instruction): number => item.index - routine[0].index;
  const frames = [routine[0], ...closings].flatMap((first) => routine.slice(positionOf(first), positionOf(first) + 3));
  const body = routine.filter((item) => !frames.includes(item));
  const usesStack = (item: Instruction): boolean => {
    const effects = effectsOf(item.word);
    return !isBranch(item) && (effects === UNKNOWN || ((effects.reads | effects.writes) & STACK_POINTER) !== 0);
  };
  const calls = body.filter(isCall);
  const failures = calls.filter(({ target }) => target && !returns[target.index]);
  const lastCalls = calls.filter((call) => !failures.includes(call));
  const isLast = (call: Instruction): boolean => {
    const next = routine[positionOf(call) + 1];
    return next && closings.includes(destinationOf(next));
  };
  const needsFrame = body.some(usesStack) || calls.some(({ traced }) => traced) || !lastCalls.every(isLast);
  return needsFrame || body.length > LONGEST_BODY ? undefined : { frames, lastCalls, failures };
}

/** `returns` is from `mayReturn`. The calls stay calls until `jumpFrom`, for the passes that look at one function. */
export function findFrameless(coldFunctions: Instruction[][], returns: Uint8Array): Frameless {
  const forms = coldFunctions.flatMap((routine) => framelessForm(routine, returns) ?? []);
  const all = (part: keyof Frameless): Instruction[] => forms.flatMap((form) => form[part]);
  return { frames: all("frames"), lastCalls: all("lastCalls"), failures: all("failures") };
}

export function jumpFrom(calls: Instruction[]): void {
  for (const call of calls) call.word = call.word === CALL ? JUMP : JUMP_INDIRECT;
}

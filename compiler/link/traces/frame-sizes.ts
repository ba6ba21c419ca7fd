// Reads from .debug_frame how many bytes of the stack an x86_64 function has taken at each of its instructions.
import type { ElfExecutable } from "../macho-elf.ts";
import { Cursor, type RangeVisitor } from "./cursor.ts";

const COMMON_ENTRY = 0xffffffff;
const STACK_POINTER = 7;
/** On entry there is only the return address. */
const FIRST_RULE = { register: STACK_POINTER, size: 8 };

/** These keep their first operand in their low six bits. */
const [SHORT_ADVANCE, SHORT_SAVE, SHORT_RESTORE] = [1, 2, 3];
const [NOTHING, REMEMBER, RESTORE, SET_RULE, SET_REGISTER, SET_SIZE] = [0, 10, 11, 12, 13, 14];
/** The size of the operand of each longer advance. */
const ADVANCES: Record<number, number> = { 2: 1, 3: 2, 4: 4 };
/** The number of operands of the instructions that say nothing of the size. */
const IGNORED: Record<number, number> = { [NOTHING]: 0, 5: 2, 6: 1, 7: 1, 8: 1, 9: 2, 17: 2, 46: 1 };

function runProgram(cursor: Cursor, end: number, visit: RangeVisitor<number>): void {
  let address = cursor.address();
  const last = address + cursor.address();
  if (address === 0) return;
  let rule = FIRST_RULE;
  const remembered: (typeof rule)[] = [];
  const advance = (distance: number): void => {
    if (rule.register === STACK_POINTER) visit(address, address + distance, rule.size);
    address += distance;
  };
  while (cursor.position < end) {
    const code = cursor.fixed(1);
    if (code >> 6 === SHORT_ADVANCE) advance(code & 63);
    else if (code >> 6 === SHORT_SAVE) cursor.packed();
    else if (code in ADVANCES) advance(cursor.fixed(ADVANCES[code]));
    else if (code === SET_RULE) rule = { register: cursor.packed(), size: cursor.packed() };
    else if (code === SET_REGISTER) rule = { ...rule, register: cursor.packed() };
    else if (code === SET_SIZE) rule = { ...rule, size: cursor.packed() };
    else if (code === REMEMBER) remembered.push(rule);
    else if (code === RESTORE) rule = remembered.pop() ?? rule;
    else if (code in IGNORED) for (let count = IGNORED[code]; count > 0; count--) cursor.packed();
    else if (code >> 6 !== SHORT_RESTORE) return;
  }
  advance(last - address);
}

/** Passes over code whose frame is not a fixed distance from the stack pointer. A trace ends there. */
export function visitFrameSizes(executable: ElfExecutable, visit: RangeVisitor<number>): void {
  const cursor = new Cursor(executable, ".debug_frame");
  for (const { end } of cursor.parts()) if (cursor.fixed(4) !== COMMON_ENTRY) runProgram(cursor, end, visit);
}

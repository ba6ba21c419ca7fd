// Shrinks a linked PowerPC program. It relies on the layout of targets/darwin/sdk/static/link.ld: code is the last
// thing in the file, holds no data, and is cold up to the entry point.

import type { ElfExecutable, ElfSection } from "../macho-elf.ts";
import { viewOf } from "../macho-format.ts";
import type { FinalSize } from "../toolchain.ts";
import type { TracedCall } from "../traces/calls.ts";
import { useBaseRegisters } from "./base-registers.ts";
import { joinChains } from "./chains.ts";
import {
  decode,
  encode,
  type Instruction,
  instruction,
  JUMP,
  labelsOf,
  RELOCATION_WORD,
  remainderOf,
  renumber,
  survivor,
  without,
} from "./code.ts";
import { dropFramePointer, markCallsThatNeedFrame, mergeSaves, standardiseFrame } from "./frames.ts";
import { dropPredictions, jumpToFailures, mayReturn, tidyJumps } from "./jumps.ts";
import { increaseLikeness } from "./likeness.ts";
import { findLiveness } from "./liveness.ts";
import { removeMoves } from "./moves.ts";
import { outline } from "./outline.ts";
import { compareResults } from "./results.ts";
import { findFrameless, jumpFrom } from "./tail-calls.ts";

/** Each round can share runs that hold branches to the last round's copies. A fourth finds next to nothing. */
const OUTLINING_ROUNDS = 3;

/** Each instruction takes some hundred bytes of Node's heap, so a larger program is left as it was linked. */
const MAX_CODE_BYTES = 6_000_000;

export function isCompactable({ sections }: ElfExecutable): boolean {
  return sections.some(({ name, size }) => name === ".text" && size <= MAX_CODE_BYTES);
}

function holds({ address, size }: ElfSection, wanted: number): boolean {
  return wanted >= address && wanted < address + size;
}

/** The passes before `outline` rely on functions and on the calling convention, which shared copies do not follow. */
function shrink(
  original: Instruction[],
  coldFunctions: Instruction[][],
  named: (symbol: string) => Instruction | undefined,
): Instruction[] {
  const [setjmp, longjmp] = ["_setjmp", "_longjmp"].map(named);
  for (const routine of coldFunctions) markCallsThatNeedFrame(routine, setjmp);
  const frameless = findFrameless(coldFunctions, mayReturn(original, longjmp));
  let code = without(original, new Set([...coldFunctions.flatMap(dropFramePointer), ...frameless.frames]));
  const labels = labelsOf(code);
  code = without(code, new Set(coldFunctions.flatMap((routine) => mergeSaves(remainderOf(routine), labels))));
  for (const routine of coldFunctions) standardiseFrame(remainderOf(routine));
  dropPredictions(code);
  code = removeMoves(code);
  code = increaseLikeness(code, coldFunctions);
  jumpFrom(frameless.lastCalls);
  code = compareResults(code, coldFunctions.map(remainderOf));
  jumpFrom(frameless.failures);
  findLiveness(code);
  for (let round = 0; round < OUTLINING_ROUNDS; round++) code = outline(code);
  jumpToFailures(code, longjmp);
  return tidyJumps(outline(tidyJumps(code)));
}

/** Changes `executable` and `calls` in place. */
export function compact(executable: ElfExecutable, calls: TracedCall[] = []): FinalSize {
  const { sections, references, symbols, entry } = executable;
  const text = sections.find(({ name }) => name === ".text");
  if (text?.contents === undefined) throw new Error("the program has no code");
  const original = { ...text };
  const view = viewOf(text.contents);
  const words: (number | undefined)[] = Array.from({ length: text.size / 4 }, (_, index) => view.getUint32(4 * index));

  const toData = references.filter(({ address, section }) => holds(text, address) && section !== ".text");
  const toCode = references.filter(({ section }) => section === ".text");
  const prologue = useBaseRegisters(words, text.address, toData).map((word) => instruction(word, undefined, false));
  const decoded = decode(original, words, entry, toCode);
  const end = decoded.at(text.address + text.size);
  const at = (address: number): Instruction => survivor(decoded.at(address));
  const named = (wanted: string): Instruction | undefined => {
    const symbol = symbols.find(({ name }) => name === wanted);
    return symbol && at(symbol.address);
  };
  for (const call of calls) at(call.returnAddress - 4).traced = call;
  const coldFunctions = new Map(
    symbols
      .filter(({ address, isFunction }) => isFunction && holds(text, address) && address < entry)
      .map(({ address, size }) => [address, decoded.code.slice(at(address).index, at(address + size).index)]),
  );
  let code = renumber([...decoded.code, ...prologue, instruction(JUMP, at(entry), false)]);
  code = shrink(code, [...coldFunctions.values()], named);
  code = joinChains(code, prologue[0].index + prologue.length + 1);
  const afterOwnCode = end.index;
  code = renumber([...code.filter((item) => item !== end), end]);

  const addressOf = ({ index }: Instruction): number => text.address + 4 * index;
  text.contents = encode(code, text.address).subarray(0, 4 * end.index);
  text.size = text.contents.length;
  executable.entry = addressOf(prologue[0]);
  for (const { address, target } of toCode.filter(({ type }) => type === RELOCATION_WORD)) {
    const section = sections.find((candidate) => holds(candidate, address));
    if (section?.contents) viewOf(section.contents).setUint32(address - section.address, addressOf(at(target)));
  }

  calls.length = 0;
  for (const item of code) if (item.traced) calls.push({ ...item.traced, returnAddress: addressOf(item) + 4 });

  const indexAt = (address: number): number => Math.min(at(address).index, afterOwnCode);
  const sharedStart = text.address + 4 * afterOwnCode;
  executable.symbols = symbols.map((symbol) => {
    if (!holds(original, symbol.address)) return symbol;
    const [start, end] = [symbol.address, symbol.address + symbol.size].map(indexAt);
    return { ...symbol, address: text.address + 4 * start, size: 4 * (end - start) };
  });
  executable.symbols.push({
    name: "shared_code",
    address: sharedStart,
    size: text.address + text.size - sharedStart,
    isFunction: true,
  });
  return (address, size) => (holds(original, address) ? 4 * (indexAt(address + size) - indexAt(address)) : size);
}

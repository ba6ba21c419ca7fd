// Moves a shared copy that ends in a jump to just before the jump's target, if nothing else runs on into that.
import { type Instruction, isConditional, isExit, JUMP, renumber, without } from "./code.ts";
import { FULL_REACH } from "./jumps.ts";

/** The copies start at `first`. */
export function joinChains(code: Instruction[], first: number): Instruction[] {
  const chainOf = new Int32Array(code.length);
  const chains: Instruction[][] = [];
  for (const item of code) {
    if (item.index === 0 || isExit(code[item.index - 1])) chains.push([]);
    chainOf[item.index] = chains.length - 1;
    chains[chains.length - 1].push(item);
  }
  const isTied = new Uint8Array(chains.length);
  for (const item of code) {
    if (!item.target || !isConditional(item)) continue;
    const [from, to] = [chainOf[item.index], chainOf[item.target.index]];
    if (from !== to) isTied[from] = isTied[to] = 1;
  }

  const [before, after] = [new Map<number, number>(), new Map<number, number>()];
  const lastOf = (chain: number): number => (after.has(chain) ? lastOf(after.get(chain) as number) : chain);
  const dropped = new Set<Instruction>();
  for (const [chain, items] of chains.entries()) {
    const jump = items[items.length - 1];
    if (items[0].index < first || isTied[chain] || jump.word !== JUMP) continue;
    const next = chainOf[(jump.target as Instruction).index];
    if (chains[next][0] !== jump.target || before.has(next) || lastOf(next) === chain) continue;
    before.set(next, chain);
    after.set(chain, next);
    dropped.add(jump);
  }
  const laidOut = (chain?: number): Instruction[] =>
    chain === undefined ? [] : [...laidOut(before.get(chain)), ...chains[chain]];
  const joined = renumber([...chains.keys()].flatMap((chain) => (after.has(chain) ? [] : laidOut(chain))));
  // A conditional branch has some reach to spare, but nothing says that this is enough.
  const isStretched = (item: Instruction): boolean =>
    isConditional(item) && Math.abs((item.target as Instruction).index - item.index) > FULL_REACH;
  return joined.some(isStretched) ? renumber(code) : without(joined, dropped);
}

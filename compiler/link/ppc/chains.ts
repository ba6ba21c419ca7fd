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

  for (;;) {
    const { order, dropped } = arrange(chains, chainOf, isTied, first);
    const joined = order.flatMap((chain) => chains[chain]);
    const places = new Int32Array(code.length);
    joined.forEach(({ index }, place) => {
      places[index] = place;
    });
    // A conditional branch has some reach to spare. Where that is not enough, the copies that overstretch it stay behind.
    let hasTied = false;
    for (const { index, target } of code.filter(isConditional)) {
      const ends = [places[index], places[target?.index ?? index]];
      let excess = Math.abs(ends[0] - ends[1]) - FULL_REACH;
      for (let place = Math.min(...ends); excess > 0 && place < Math.max(...ends); place++) {
        const chain = chainOf[joined[place].index];
        if (!dropped.has(chains[chain].at(-1) as Instruction)) continue;
        isTied[chain] = 1;
        hasTied = true;
        excess--;
      }
    }
    if (!hasTied) return without(renumber(joined), dropped);
  }
}

/** The order of the chains, and the jumps that it makes needless. A tied chain stays where it is. */
function arrange(
  chains: Instruction[][],
  chainOf: Int32Array,
  isTied: Uint8Array,
  first: number,
): { order: number[]; dropped: Set<Instruction> } {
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
  const laidOut = (chain?: number): number[] => (chain === undefined ? [] : [...laidOut(before.get(chain)), chain]);
  return { order: [...chains.keys()].flatMap((chain) => (after.has(chain) ? [] : laidOut(chain))), dropped };
}

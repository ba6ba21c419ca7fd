// What the weak collections let go of. Node cannot be the reference, since it collects when it likes.
import { expect, test } from "vitest";
import { once } from "../../compiler/memoize.ts";
import { run, testArchitectures } from "../support/index.ts";
import { link, scratchProgram, translate } from "../support/oracle.ts";

const MAIN = `import { collectGarbage, heapBytes } from "tsc2c:limits";
  const COUNT = 200;
  const turn = () => new Promise((resolve) => setTimeout(resolve, 1));
  const map = new WeakMap<object, unknown>();
  const set = new WeakSet<object>();
  const references: WeakRef<object>[] = [];
  const finalized: number[] = [];
  const registry = new FinalizationRegistry<number>((held) => finalized.push(held));
  const owner = { neverRead: { id: -1 } };
  function fill(): void {
    for (let id = 0; id < COUNT; id++) {
      const key = { id };
      map.set(key, [key, new Uint8Array(50_000)]);
      set.add(key);
      references.push(new WeakRef(key));
      registry.register(key, id, id % 2 === 0 ? undefined : map);
    }
  }
  const kept = new WeakRef(owner.neverRead);
  const holder = { alsoNeverRead: { id: -2 } as object };
  const keptByField = new WeakRef((holder.alsoNeverRead = { id: -3 }));
  const alive = () => references.filter((reference) => reference.deref() !== undefined).length;
  fill();
  registry.unregister(map);
  collectGarbage();
  const before = { alive: alive(), bytes: heapBytes() };
  await turn();
  collectGarbage();
  const after = { alive: alive(), bytes: heapBytes() };
  await turn();
  await turn();
  console.log(JSON.stringify({ before, after, finalized, kept: [kept.deref(), keptByField.deref()] }));`;

const translated = once(() => translate(scratchProgram({ "main.ts": MAIN })));

// A stale word on the stack may keep a few.
test.each(testArchitectures)("entries die with their keys on %s", async (arch) => {
  const { before, after, finalized, kept } = JSON.parse((await run(await link(translated(), { arch }))).stdout);
  expect(before.alive).toBe(200);
  expect(before.bytes).toBeGreaterThan(10_000_000);
  expect(after.alive).toBeLessThan(10);
  expect(after.bytes).toBeLessThan(1_000_000);
  expect(finalized.length).toBeGreaterThan(90);
  expect(finalized.filter((id) => id % 2 === 1)).toEqual([]);
  expect(kept).toEqual([{ id: -1 }, { id: -3 }]);
});

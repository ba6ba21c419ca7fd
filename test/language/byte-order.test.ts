import { expect, test } from "vitest";
import { run, testArchitectures } from "../support/index.ts";
import { analyzed, emitted, expectedOutput, link, scratchProgram, translate } from "../support/oracle.ts";

/** The types of the elements that a program's C stores in little-endian order. */
function littleTypes(source: string): string[] {
  const { files } = translate(scratchProgram({ "main.ts": source }));
  return files.flatMap(({ text }) => [...text.matchAll(/TS_LITTLE_STORE\((\w+)/g)].map((match) => match[1]));
}

test("only an array whose bytes are seen gives up the machine's order", () => {
  const types = littleTypes(`
    const count = process.argv.length;
    const seen = new Float64Array(count), unseen = new Float64Array(count), sliced = new Int32Array(count);
    const floats = new Float32Array(count), bits = new Uint32Array(floats.buffer);
    seen[1] = unseen[1] = sliced[1] = floats[1] = count;
    const numbers = [new Uint8Array(seen.buffer)[15], unseen[1], sliced.subarray(1)[0], bits[1]];
    console.log(numbers.join(), Buffer.from("text").subarray(1).toString());`);
  expect(types).toEqual(["float64"]);
});

test.each(testArchitectures)("a buffer that is known only by its family is little-endian on %s", async (arch) => {
  const entry = scratchProgram({
    "main.ts": `
      const buffers = [Float64Array.of(1).buffer, Int16Array.of(0x102).buffer, Float32Array.of(1).buffer];
      for (const buffer of buffers) console.log(new Uint8Array(buffer).join());
      const views = [Uint32Array.of(1), Uint16Array.of(2), Int32Array.of(3), Uint32Array.of(4)];
      for (const view of views) console.log(new Uint8Array(view.buffer).join(), view[0]);
      const shared = new ArrayBuffer(4);
      new Uint32Array(shared)[0] = 0x1020304;
      for (const buffer of [shared, new ArrayBuffer(2), new ArrayBuffer(6)]) console.log(new Uint16Array(buffer)[0]);`,
  });
  const program = await link(emitted(analyzed(entry, { listedObjects: 2, shapes: 2 })), { arch });
  expect(await run(program)).toMatchObject({ status: 0, stdout: await expectedOutput(entry) });
});

test.each(testArchitectures)("a prototype that might have been a number is followed on %s", async (arch) => {
  const entry = scratchProgram({
    "main.ts": `
      import { inherits } from "node:util";
      const candidates: any[] = [{ kind: "first" }, 7.5, { other: 1 }, { more: 2 }, { kind: "last", more: 3 }];
      for (const prototype of candidates) {
        const heir: any = { own: 1 };
        candidates[0].heir = heir;
        try {
          inherits({ prototype: heir }, { prototype });
        } catch (error) {
          console.log((error as Error).name);
        }
        console.log(heir.kind, heir.more, heir.own, "other" in heir);
      }`,
  });
  const program = await link(emitted(analyzed(entry, { listedObjects: 2, shapes: 2 })), { arch });
  expect(await run(program)).toMatchObject({ status: 0, stdout: await expectedOutput(entry) });
});

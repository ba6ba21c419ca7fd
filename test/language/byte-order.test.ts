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

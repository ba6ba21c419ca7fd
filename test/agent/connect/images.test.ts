import { expect, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { call, setUp } from "../support/harness.ts";
import { png } from "./support/images.ts";

const hex = (digits: string) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const webp = (kind: string, digits: string) =>
  Buffer.concat([Buffer.from(`RIFF\0\0\0\0WEBP${kind}\0\0\0\0`), hex(digits), Buffer.alloc(8)]);
/** Each is 300 by 2, and none has a telling name. */
const IMAGES = {
  a: [png(300, 2), "png"],
  b: [hex("ffd8 ffe0 0004 0000 ffc4 0002 ff ffc2 000b 08 0002 012c 01 011100"), "jpeg"],
  c: [Buffer.concat([Buffer.from("GIF89a"), hex("2c01 0200 000000")]), "gif"],
  d: [webp("VP8 ", "000000 9d012a 2c01 0200"), "webp"],
  e: [webp("VP8L", "2f 2b410000"), "webp"],
  f: [webp("VP8X", "00000000 2b0100 010000"), "webp"],
} as const;

test.each(testArchitectures)("read_file knows images by their header on %s", async (arch) => {
  const entries = Object.entries(IMAGES);
  const agent = await setUp(arch, { files: Object.fromEntries(entries.map(([name, [bytes]]) => [name, bytes])) });
  const results = await agent.use(entries.map(([path]) => call("read_file", { path })));
  expect(results.map(({ text }) => text)).toMatchObject(
    entries.map(([, [bytes, type]]) => [
      { text: expect.stringContaining("300x2 pixels") },
      { source: { media_type: `image/${type}`, data: bytes.toString("base64") } },
    ]),
  );
});

test("what a service would refuse is never sent as an image", async () => {
  const files = {
    "page.png": "<html>Not found</html>",
    "wide.png": png(8001, 1),
    "cut.png": png(1, 1).subarray(0, 18),
    "huge.png": Buffer.concat([png(1, 1), Buffer.alloc(8 << 20)]),
  };
  const agent = await setUp("host", { files });
  expect(await agent.use(Object.keys(files).map((path) => call("read_file", { path })))).toEqual([
    { text: "1\t<html>Not found</html>", isError: false },
    { text: expect.stringContaining("8000 pixels at most"), isError: true },
    { text: expect.stringContaining("damaged"), isError: true },
    { text: expect.stringContaining("more than 7.5 MB"), isError: true },
  ]);
});

// Property lists, TIFF images, PDFs, resources and the programs that only a Mac has.
import { chmodSync } from "node:fs";
import { crc32, inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { canSimulate, testArchitectures } from "../support/index.ts";
import { edit, read, write } from "./support/calls.ts";
import { call, failWith, reply, say, setUp } from "./support/harness.ts";
import { APPLE_DOUBLE, binaryPlist, plistOf, python, RESOURCE_FORK, sampleAt, TIFFS } from "./support/mac-files.ts";

const RESOURCES = '2 types of resource: "MENU" 128 "Fïle", 129; "STR " -16396.';
const PDF = Buffer.from("%PDF-1.3\n%\xe2\xe3\n1 0 obj<</Type/Catalog>>endobj\n%%EOF\n", "latin1");

/** Reads a PNG whose rows have no filter or Paeth's. */
function pixelsOf(png: Buffer) {
  const [width, height, channels] = [png.readUInt32BE(16), png.readUInt32BE(20), [1, 0, 3, 0, 2, 0, 4][png[25]]];
  const end = 41 + png.readUInt32BE(33);
  expect(png.readUInt32BE(end)).toBe(crc32(png.subarray(37, end)));
  const lines = inflateSync(png.subarray(41, end));
  const size = width * channels;
  const samples: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let i = 0; i < size; i++) {
      const back = (rows, pixels) =>
        y < rows || i < pixels * channels ? 0 : samples.at(-rows * size - pixels * channels);
      const near = [back(0, 1), back(1, 0), back(1, 1)];
      const distance = (value) => Math.abs(near[0] + near[1] - near[2] - value);
      const [guess] = lines[y * (size + 1)] === 4 ? near.toSorted((a, b) => distance(a) - distance(b)) : [0];
      samples.push((lines[y * (size + 1) + 1 + i] + guess) & 255);
    }
  }
  return { width, channels, samples };
}

describe.each(testArchitectures)("on %s", (arch) => {
  test("a binary property list is shown as XML that plistlib reads back, and is safe from edits", async () => {
    const value = `{"a<&>": [0, -1, 2**32, -2**63, 2**64 - 1, 1.5e-7, float("inf"), True, False, [], {}],
      "text": ["plain", "caf\\u00e9 \\U0001f600\\r\\n" * 9], "data": bytes(range(99)), "date": datetime(1984, 1, 24, 9, 41)}`;
    const files = { prefs: binaryPlist(value), archive: binaryPlist("[plistlib.UID(300)]") };
    const agent = await setUp(arch, { files });
    const calls = [read("prefs"), call("read_file", { path: "archive", offset: 6, limit: 2 })];
    const [whole, page, ...changes] = await agent.use([...calls, edit("prefs", "plain", "longer"), write("prefs")]);
    const xml = whole.text.replace(/^\d+\t/gm, "").replace(/\[This is a binary property list.*$/, "");
    expect(python(`print(plistlib.loads(sys.stdin.buffer.read()) == ${value})`, xml).toString()).toBe("True\n");
    expect(page.text).toMatch(/CF\$UID<\/key>\n7\t+<integer>300<\/integer>\n\[Lines 6-7 of 10 shown/);
    for (const change of changes) expect(change.text).toContain("plutil -convert xml1");
    expect(agent.read("prefs", "hex")).toBe(files.prefs.toString("hex"));
  });

  test("TIFF files from libtiff, ImageMagick and Pillow become PNG with the same pixels", async () => {
    const agent = await setUp(arch, { files: TIFFS });
    const names = Object.keys(TIFFS);
    const results = await agent.use(names.map(read));
    names.forEach((name, index) => {
      const { width, channels, samples } = pixelsOf(Buffer.from(results[index].text[1].source.data, "base64"));
      const expected = samples.map((_, i) =>
        sampleAt(Math.floor(i / channels) % width, Math.floor(i / channels / width), i % channels),
      );
      expect([name, channels, samples]).toEqual([name, name.includes("rgba") ? 4 : 3, expected]);
    });
  });
});

/** One pixel, after so many of the bytes that PackBits skips. */
function paddedTiff(padding: number): Buffer {
  const entries = ["0100 00000001", "0101 00000001", "0103 00008005", "0111 0000003e"];
  const directory = entries.map((entry) => entry.replace(" ", "000400000001")).join("");
  return Buffer.from(`4d4d002a000000080004${directory}00000000${"80".repeat(padding)}0000`, "hex");
}

test("a property list or TIFF that is damaged or past a limit is refused with the cause", async () => {
  const tiff = TIFFS["pillow-rgb-none.tiff"];
  const withTag = (tag, value) => {
    const copy = Buffer.from(tiff);
    for (let at = 10; at < 130; at += 12) if (copy.readUInt16LE(at) === tag) copy.writeUInt32LE(value, at + 8);
    return copy;
  };
  const doubling = Array.from({ length: 40 }, (_, i) => `a2 ${(i + 1).toString(16).padStart(2, "0").repeat(2)}`);
  const cases = [
    [plistOf(["a1 00"]), "holds itself"],
    [plistOf([...doubling, "09"]), "XML is over 8"],
    [plistOf(["a1 07"]), "an object that it does not have"],
    [plistOf(["5f 13 7fffffffffffffff"]), "cut short"],
    [tiff.subarray(0, 300), "cut short"],
    [withTag(256, 1e9), "the limit is 6 million"],
    [withTag(259, 7), "number 7"],
    [withTag(262, 5), "not grey, RGB or a palette"],
    [withTag(279, 5), "pixels are missing"],
    [paddedTiff(2000), "pixels are missing"],
  ];
  const agent = await setUp("host", { files: Object.fromEntries(cases.map(([bytes], i) => [`f${i}`, bytes])) });
  expect(await agent.use(cases.map((_, i) => read(`f${i}`)))).toEqual(
    cases.map(([, cause]) => ({ text: expect.stringContaining(cause), isError: true })),
  );
});

test("a PDF goes as a document, survives an export, and is dropped if the service refuses it", async () => {
  const agent = await setUp("host", { files: { a: PDF, big: Buffer.concat([PDF, Buffer.alloc(8 << 20)]) } });
  const [sent, big] = await agent.use([read("a"), read("big")]);
  const document = { type: "document", source: { media_type: "application/pdf", data: PDF.toString("base64") } };
  expect([sent.text[1], big.text]).toMatchObject([document, expect.stringContaining("more than 7.5 MB")]);
  const hasDocument = () => JSON.stringify(agent.server.requests.at(-1).body).includes(document.source.data);

  await agent.run(["-c", "-p", "/export out.json"]);
  await agent.run(["-p", "/import out.json"]);
  // The plain request is refused too.
  const broke = failWith(400, "invalid_request_error", "Your credit balance is too low");
  agent.server.script(broke, broke, say("Yes."));
  await agent.run(["-c", "-p", "More"]);
  await agent.run(["-c", "-p", "More"]);
  expect(hasDocument()).toBe(true);

  agent.server.script(reply(read("a")), failWith(400, "invalid_request_error", "Not understood"), say("Oh."));
  expect(await agent.run(["-p", "Go"])).toMatchObject({
    stdout: "Oh.\n",
    stderr: expect.stringContaining("without its PDFs"),
  });
  expect(JSON.stringify(agent.server.requests.at(-1).body)).toContain("A PDF was removed here");
  expect(hasDocument()).toBe(false);
});

test("resources are named from an AppleDouble file and from a resource file", async () => {
  const files = {
    "a.c": "int a;\n",
    "._a.c": APPLE_DOUBLE,
    "b.rsrc": RESOURCE_FORK,
    c: "",
    "._c": APPLE_DOUBLE.subarray(0, 90),
  };
  const agent = await setUp("host", { files });
  expect((await agent.use(["a.c", "b.rsrc", "c"].map(read))).map(({ text }) => text)).toEqual([
    `1\tint a;\n[Type "TEXT", creator "CWIE". Its resource fork, of 347 bytes, has ${RESOURCES}]`,
    `b.rsrc is a resource file with ${RESOURCES}`,
    "c is empty.\n[Its type and resources could not be read: it is damaged or cut short.]",
  ]);
});

test.skipIf(!canSimulate)("a file's type, creator and fork are read from HFS+ on ppc", async () => {
  const agent = await setUp("ppc", { files: { App: "\0\0", plain: "a" } });
  // The simulator keeps them in extended attributes.
  const set = (name, bytes) => `os.setxattr("${agent.path("App")}", "user.com.apple.${name}", bytes([${[...bytes]}]))`;
  python(
    `import os; ${set("ResourceFork", RESOURCE_FORK)}; ${set("FinderInfo", Buffer.from("APPLttxt".padEnd(32, "\0")))}`,
  );
  const [app, plain] = await agent.use([read("App"), read("plain")]);
  expect(app.text).toContain(`[Type "APPL", creator "ttxt". Its resource fork, of 347 bytes, has ${RESOURCES}]`);
  expect(plain.text).toBe("1\ta");
});

test("the prompt mentions those of a Mac's programs that are installed", async () => {
  const agent = await setUp("host", { files: { "bin/osascript": "", "bin/screencapture": "" } });
  for (const name of ["osascript", "screencapture"]) chmodSync(agent.path(`bin/${name}`), 0o755);
  agent.server.script(say("Hello."));
  await agent.run(["-p", "Hi"], { env: { PATH: agent.path("bin") } });
  const system = JSON.stringify(agent.server.requests[0].body.system);
  expect(system.match(/osascript|plutil|screencapture/g)).toEqual(["osascript", "screencapture"]);
});

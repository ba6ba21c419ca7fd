import { createHash } from "node:crypto";
import { StringDecoder } from "node:string_decoder";

const encodings: BufferEncoding[] = ["utf8", "latin1", "ascii", "utf16le", "base64", "base64url", "hex"];
for (const text of ["", "a", "ab", "héllo wörld ✓ 😀", "ff00zz", "YW Jj\nZA==", "-_+/"]) {
  const bytes = Buffer.from(text);
  console.log(bytes, Buffer.byteLength(text), JSON.stringify(encodings.map((encoding) => bytes.toString(encoding))));
  if (text.length < 12) console.log(encodings.map((encoding) => Buffer.from(text, encoding).toString("hex")).join());
}
for (const encoding of encodings) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from("a😀é✓", encoding === "utf16le" ? encoding : "utf8");
  console.log(JSON.stringify([...bytes].map((byte) => decoder.write(Buffer.from([byte]))).join("") + decoder.end()));
}

const text = Buffer.from("one two one");
console.log(
  text.indexOf("one", 1),
  text.lastIndexOf("one"),
  text.indexOf(32),
  text.indexOf("e", -2),
  text.includes("x"),
);
const window = text.subarray(4, 7);
window.fill("T");
console.log(
  text.toString(),
  `${window}`,
  text.toString("utf8", 4),
  window instanceof Uint8Array,
  Buffer.isBuffer(window),
);
console.log(Buffer.concat([window, new Uint8Array([33])]), Buffer.concat([text], 2), Buffer.alloc(5, "ab"));
console.log(text.equals(Buffer.from(text)), Buffer.compare(window, text), text.compare(window), JSON.stringify(window));
console.log(text.copy(window, 1), text.write("é✓", 7), text);

const record = Buffer.alloc(28);
record.writeInt16BE(-2, 0);
record.writeUInt32LE(0xdeadbeef, 2);
record.writeDoubleBE(Math.PI, 6);
record.writeFloatLE(0.5, 14);
record.writeIntBE(-123456789012, 18, 6);
console.log(record, record.readInt16BE(0), record.readUInt16LE(0), record.readInt32LE(2), record.readUInt32LE(2));
console.log(record.readDoubleBE(6), record.readFloatLE(14), record.readIntBE(18, 6), record.readInt8(1));
for (const attempt of [
  () => record.readUInt32BE(26),
  () => record.writeUInt8(256),
  () => text.toString("x" as "hex"),
]) {
  try {
    attempt();
  } catch (error) {
    console.log((error as Error).name, (error as NodeJS.ErrnoException).code, (error as Error).message);
  }
}
console.log(createHash("sha256").update("a").update(text).digest("hex"));

// Packages copy the statics in this way.
const statics: Record<string, unknown> = {};
for (const key in Buffer) statics[key] = Buffer[key as keyof typeof Buffer];
const copied = statics as unknown as typeof Buffer;
console.log(copied.isBuffer(copied.concat([copied.from("a"), copied.alloc(1)])), copied.byteLength("é"));
console.log(Buffer.allocUnsafeSlow(3).length);

import { crc32, deflateSync } from "node:zlib";

/** A black picture. */
export function png(width: number, height: number): Buffer {
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const section = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    section("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 0, 0, 0, 0])])),
    section("IDAT", deflateSync(Buffer.alloc((width + 1) * height))),
    section("IEND", Buffer.alloc(0)),
  ]);
}

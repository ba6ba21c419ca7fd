const decode = (label: string, ...bytes: number[]) => new TextDecoder(label).decode(Uint8Array.from(bytes));
console.log([
  decode("utf-8", 0xef, 0xbb, 0xbf, 97, 0xff, 0xe2, 0x82),
  decode("UTF-16LE", 0xff, 0xfe, 0x3d, 0xd8, 0, 0xde),
  decode("utf-16be", 0, 97, 0xd8, 0, 0, 98),
  decode("macintosh", 0x8e, 0xa5),
]);
for (const f of [() => decode("nope"), () => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xc0))]) {
  try {
    f();
  } catch (e) {
    console.log((e as Error).name, (e as Error).message);
  }
}

const a = [1, 2];
const s = ["x"];
console.log(a[2], a[-1], a[0.5], a[2] + 1, a[5] === undefined, a[5] ?? "none", `${s[1]}`, a[9] > 0, a[9] | 0);

function markOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const next = bytes[2];
  return first === 0xfe && second === 0xff ? "big" : next >= 48 && next <= 57 ? "digit" : "none";
}
console.log([[], [0xfe], [0xfe, 0xff], [0, 0, 50]].map((bytes) => markOf(Uint8Array.from(bytes))));

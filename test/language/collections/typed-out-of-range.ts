const a = new Uint8Array(2);
a[5] = 1;
a[0]--;
a[1] += 300;
console.log(a, a[5], a[-1]);
for (const f of [() => new Uint8Array(-1), () => a.set([1, 2, 3]), () => new Int32Array(a.buffer, 1)]) {
  try {
    f();
  } catch (e) {
    console.log(e instanceof RangeError);
  }
}

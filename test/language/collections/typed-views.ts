const a = Uint8Array.from([1, 2, 3, 4, 5]);
const view = a.subarray(1, 4),
  copy = a.slice(1, 4);
view[0] = 9;
view.fill(7, 2);
a.set(a.subarray(0, 2), 1);
console.log(a, view, copy, view.byteOffset, view.buffer === a.buffer);

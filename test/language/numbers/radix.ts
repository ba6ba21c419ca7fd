for (const n of [255, -255, 0.5, 2 ** 40, 3.75, 0]) console.log(n.toString(2), n.toString(16), n.toString(36));
try {
  (1).toString(1);
} catch (e) {
  console.log(e instanceof RangeError);
}

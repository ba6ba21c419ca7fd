const buffer = new ArrayBuffer(8);
const bytes = new Uint8Array(buffer),
  words = new Int32Array(buffer),
  view = new DataView(buffer);
words[0] = 0;
bytes.fill(255, 0, 4);
console.log(words[0]);
view.setInt32(4, -1);
console.log(new Float64Array(buffer)[0], [new Float64Array(buffer)[0], "boxed"]);

console.log(
  new Uint8Array(0),
  new Float64Array([1.5, -0]),
  new Uint8Array(30),
  new ArrayBuffer(3),
  new DataView(new ArrayBuffer(2)),
  Buffer.from("hi"),
  Buffer.alloc(52),
);

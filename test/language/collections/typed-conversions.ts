const source = [-1, 255.5, 256, 1e10, NaN, 2.5];
console.log(
  new Uint8Array(source),
  new Int8Array(source),
  new Uint8ClampedArray(source),
  new Int16Array(source),
  new Uint32Array(source),
  new Float32Array(source),
  new Float64Array(source),
);

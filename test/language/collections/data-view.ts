const v = new DataView(new ArrayBuffer(12));
v.setUint32(0, 0xdeadbeef);
v.setFloat64(4, 1.5, true);
console.log(
  v.getUint8(0),
  v.getInt16(0),
  v.getUint16(0, true),
  v.getInt32(0),
  v.getFloat32(0),
  v.getFloat64(4, true),
  v.buffer,
);
try {
  v.getUint32(10);
} catch (e) {
  console.log(e instanceof RangeError);
}

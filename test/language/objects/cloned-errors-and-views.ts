const cause = { code: 1 };
for (const error of [new URIError("u"), new EvalError("e"), new TypeError("t", { cause })]) {
  const clone = structuredClone(error);
  console.log(clone.name, clone.message, clone.stack, clone.cause, clone.cause === cause);
}

const buffer = new ArrayBuffer(8);
const views = structuredClone({ bytes: new Uint8Array(buffer, 2, 4), words: new Uint16Array(buffer), buffer });
views.bytes.fill(1);
console.log(views.words, views.bytes.byteOffset, views.bytes.buffer === views.buffer, new Uint8Array(buffer));
console.log(structuredClone(Object.assign([1], { note: { deep: true } })));

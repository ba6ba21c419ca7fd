async function* inner() {
  yield "a";
  throw new Error("inner");
}
async function* outer() {
  yield* ["x"];
  try {
    yield* inner();
  } catch (e) {
    yield (e as Error).message;
  }
}
for await (const s of outer()) console.log(s);

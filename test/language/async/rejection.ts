async function fail(): Promise<number> {
  await 0;
  throw new TypeError("bad");
}
async function f() {
  try {
    return await fail();
  } catch (e) {
    console.log(`${e}`);
    return -1;
  } finally {
    await 0;
    console.log("cleanup");
  }
}
console.log(await f(), await fail().then(null, () => "handled"));

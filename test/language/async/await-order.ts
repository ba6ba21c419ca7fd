async function task(name: string) {
  console.log(name, 1);
  await null;
  console.log(name, 2);
  await Promise.resolve();
  console.log(name, 3);
}
const both = Promise.all([task("a"), task("b")]);
console.log("sync");
await both;

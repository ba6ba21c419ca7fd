let tail: Promise<unknown> = Promise.resolve();
function locked<T>(f: () => Promise<T>) {
  const result = tail.then(f);
  tail = result.catch(() => {});
  return result;
}
console.log(
  await Promise.all([
    locked(async () => {
      await 0;
      console.log("first");
      return 1;
    }),
    locked(async () => {
      console.log("second");
      return "two";
    }),
  ]),
);

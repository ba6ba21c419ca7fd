console.log(
  await Promise.race([new Promise(() => {}), Promise.resolve("fast")]),
  await Promise.any([Promise.reject(1), Promise.resolve(2)]),
);
try {
  await Promise.any([Promise.reject(1), Promise.reject("b")]);
} catch (e) {
  console.log(e instanceof AggregateError && e.errors);
}

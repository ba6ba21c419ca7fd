import async from "async";

console.log(await async.mapLimit([1, 2, 3], 2, (n, done) => setImmediate(done, null, n * 2)));
console.log(await async.waterfall([(done) => done(null, 1, 2), (a, b, done) => done(null, a + b)]));
console.log(await async.parallel({ a: async () => 1, b: (done) => done(null, 2) }));

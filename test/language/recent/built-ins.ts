// @ts-nocheck
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};

console.log(
  Object.groupBy([1, 2, 3, 4], (n) => n % 2),
  Map.groupBy("abca", (c, i) => c < "b" || i),
);
console.log("a\ud800😀".isWellFormed(), "a\ud800😀".toWellFormed(), RegExp.escape("1a.b-c \n\u2028_\ud800"));
console.log([5.5, 1.337, 65519, 65520, -1e-8, 3e-8, 2049, 2051, -0, NaN].map(Math.f16round));

const [odd, small] = [new Set([1, 3, 5, 7]), new Set([3, 2, 1])];
console.log(odd.union(small), odd.intersection(small), odd.difference(small), small.symmetricDifference(odd));
console.log(small.isSubsetOf(odd), odd.isSupersetOf(new Set([5])), odd.isDisjointFrom(new Map([[2, 0]])));
console.log(
  attempt(() => odd.union([1])),
  attempt(() => Map.prototype.get.call(odd, 1)),
  attempt(() => new Map([1])),
);
const counts = new Map();
console.log(
  counts.getOrInsert("a", 1),
  counts.getOrInsertComputed("a", () => 2),
  new WeakMap().getOrInsert(odd, 3),
);

function* naturals() {
  try {
    for (let n = 0; ; n++) yield n;
  } finally {
    console.log("closed");
  }
}
console.log(
  naturals()
    .drop(1)
    .filter((n) => n % 2)
    .map((n, i) => n * 10 + i)
    .take(3)
    .toArray(),
);
console.log(
  [...odd.values().flatMap((n) => [n, -n])],
  odd.keys().reduce((a, b) => a + b),
  naturals().find((n) => n > 2),
);
console.log(
  naturals().some((n) => n > 1),
  small.values().every((n) => n > 1),
  [...Iterator.concat([1], odd)],
);
for (const n of naturals().map((n) => n + 1)) if (n > 1) break;
console.log(
  attempt(() => naturals().take(-1)),
  attempt(() =>
    naturals()
      .map(() => null.x)
      .next(),
  ),
  attempt(() => new Iterator()),
);
class Countdown extends Iterator {
  left = 3;
  next() {
    return { done: this.left === 0, value: this.left-- };
  }
}
console.log(new Countdown().map(String).toArray(), [].values() instanceof Iterator, `${naturals().take(1)}`);
console.log(
  Iterator.from({ next: () => ({ value: 1, done: false }) })
    .take(2)
    .toArray(),
  Iterator.from("ab").next(),
);

const { promise, resolve } = Promise.withResolvers();
resolve(5);
console.log(
  await promise,
  await Promise.try((a) => a + 1, 1),
  await Promise.try(() => null.x).catch(({ name }) => name),
);
console.log(await Promise.all(new Set([1, promise])), await Promise.allSettled([Promise.reject(2)].values()));
async function* letters() {
  yield* ["a", Promise.resolve("b")];
}
console.log(await Array.fromAsync(letters(), (c, i) => c + i), await Array.fromAsync({ length: 1, 0: promise }));

// `next` is looked up once.
const counted = (key) => ({
  left: 2,
  [key]() {
    return this;
  },
  get next() {
    console.log("next");
    return () => ({ done: this.left-- === 0, value: this.left });
  },
});
console.log([
  ...(function* () {
    yield* counted(Symbol.iterator);
  })(),
]);
for (const key of [Symbol.iterator, Symbol.asyncIterator]) {
  for await (const item of counted(key)) console.log(item);
  for await (const item of (async function* () {
    yield* counted(key);
  })())
    console.log(item);
}

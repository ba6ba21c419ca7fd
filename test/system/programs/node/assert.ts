// @ts-nocheck
import assert from "node:assert";
import strict from "node:assert/strict";

const big = (n) => Array.from({ length: n }, (_, i) => i);
const cases = [
  () => assert(0, "own"),
  () => assert.ok("", new RangeError("mine")),
  () => strict.equal(1, "1"),
  () => strict.deepEqual([1], ["1"]),
  () => assert.deepEqual([1, new Set([2])], ["1", new Set(["2"])]),
  () => assert.throws(() => JSON.parse("{"), SyntaxError),
  () => assert.throws(() => assert.fail(), assert.AssertionError),
  () =>
    assert.doesNotThrow(() => {
      throw new Error("a");
    }, TypeError),
  () => assert.equal(1, 2),
  () => assert.notEqual(1, 1),
  () => assert.strictEqual("a", "b"),
  () => assert.strictEqual("hello world", "hello wurld"),
  () =>
    assert.strictEqual(
      "a\nb\nc long enough to be split over lines by the inspector aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
      "a\nb\nd",
    ),
  () => assert.strictEqual({ a: 1 }, { a: 1 }),
  () => assert.strictEqual({ a: 1 }, { a: 2 }),
  () => assert.notStrictEqual(1, 1),
  () => assert.notStrictEqual("abcdefgh", "abcdefgh"),
  () => {
    const o = {};
    assert.notStrictEqual(o, o);
  },
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual({ a: 1 }, { a: "1" }),
  () => assert.notDeepEqual({ a: 1 }, { a: 1 }),
  () => assert.deepStrictEqual(big(20), [...big(19), 5]),
  () => assert.deepStrictEqual(big(20), [7, ...big(20)]),
  () => assert.deepStrictEqual([1, 2, 3], [1, 2]),
  () => assert.deepStrictEqual({ a: 1, c: 3 }, { a: 1, b: 2, c: 3 }),
  () => assert.deepStrictEqual({ a: () => 1 }, { a: () => 1 }),
  () => assert.match("a", /b/),
  () => assert.doesNotMatch("a", /a/),
  () => assert.match(1, /b/),
  () => assert.fail(),
  () => assert.ifError(new Error("x")),
  () => assert.ifError(0),
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, "msg"),
  () =>
    assert.throws(() => {
      throw new Error("a");
    }, TypeError),
  () =>
    assert.throws(() => {
      throw new Error("a");
    }, /b/),
  () =>
    assert.throws(
      () => {
        throw new Error("a");
      },
      { message: "b", name: /Err/ },
    ),
  () =>
    assert.throws(
      () => {
        throw new Error("a");
      },
      function check() {
        return false;
      },
    ),
  () =>
    assert.throws(
      () => {
        throw 5;
      },
      { a: 1 },
    ),
  () =>
    assert.doesNotThrow(() => {
      throw new Error("a");
    }, "m"),
  () => assert.rejects(Promise.reject(new Error("a")), { message: /a/ }),
  () => assert.rejects(async () => {}),
  () => assert.rejects(() => 1),
  () => assert.doesNotReject(Promise.reject(new Error("a"))),
];
for (const check of cases) {
  try {
    await check();
    console.log("passed");
  } catch (e) {
    console.log(JSON.stringify(e.message), e.operator, e.generatedMessage);
  }
}
try {
  assert.deepStrictEqual({ a: { b: 1 } }, [1]);
} catch (e) {
  console.log(e.name, e.actual, Object.keys(e), `${e}`);
}

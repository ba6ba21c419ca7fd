// @ts-nocheck

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, it, mock, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

test("one # x", (t) => {
  t.diagnostic("hello");
});
test("fails", () => {
  assert.deepEqual({ a: 1, b: [1, 2] }, { a: 2, b: [1, 2] });
});
test("fails2", () => {
  assert.equal(1, 2);
});
test("throws", () => {
  throw new TypeError("it's bad");
});
test("throws str", () => {
  throw "str";
});
test.skip("sk", () => {});
test("todo", { todo: "later" }, () => {
  throw new Error("x");
});
test("parent", async (t) => {
  await t.test("kid", () => {});
  await t.test("bad kid", () => {
    throw new Error("a\nb");
  });
  t.test("late", () => new Promise(() => {}));
});
describe("suite", () => {
  it("a", () => {});
  describe("inner", () => {
    it("b", (t, done) => done(new Error("cb")));
  });
  it.todo("c");
});
describe("hookfail", () => {
  before(() => {
    throw new Error("hook");
  });
  it("a", () => {});
});
describe("hookfail2", () => {
  beforeEach(() => {
    throw new Error("hook");
  });
  it("a", () => {});
});
describe("empty", () => {});
describe.skip("skipped", () => {
  it("a");
});
test("timeout", { timeout: 5 }, (t) => sleep(60_000, 0, { signal: t.signal }).catch(() => {}));
test("uncaught", () =>
  new Promise((r) =>
    setTimeout(() => {
      throw new Error("late");
    }, 1),
  ));
test("plan", (t) => {
  t.plan(2);
  t.assert.ok(1);
});
test("only", { only: true }, () => {});
describe("hooks", () => {
  const log = [];
  const note = (text) => () => log.push(text);
  before(note("before"));
  beforeEach((t) => log.push(`each ${t.name}`));
  afterEach(note("outer end"));
  describe("inside", () => {
    beforeEach(note("inner each"));
    afterEach(note("inner end"));
    after(note("after"));
    it("first", (t) => {
      t.after(note("own after"));
      log.push(t.fullName);
    });
  });
  it("shows", (t) => t.diagnostic(log.join()));
});
describe("together", { concurrency: true }, () => {
  let release;
  it("waits", () =>
    new Promise((resolve) => {
      release = resolve;
    }));
  it("releases", async () => {
    await sleep(1);
    release();
  });
});
const counter = {
  count: 1,
  add(more) {
    return this.count + more;
  },
};
test("mocks", (t) => {
  const twice = mock.fn((x) => x * 2);
  twice.mock.mockImplementationOnce(() => 0);
  const method = t.mock.method(counter, "add", () => 7);
  t.diagnostic(
    JSON.stringify([
      twice(1),
      twice(2),
      twice.mock.calls.map((call) => [call.arguments, call.result]),
      counter.add(1),
      method.mock.callCount(),
    ]),
  );
});
test("restored", () => assert.equal(counter.add(1), 2));
test("never", () => new Promise(() => {}));
test("next", () => {});

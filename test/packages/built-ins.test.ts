// What packages do to built-ins, once the analysis has given up on them.
import { expect, test } from "vitest";
import { run } from "../support/index.ts";
import { analyzed, emitted, link } from "../support/oracle.ts";
import { printedByNode, project } from "./support.ts";

const LOW_LIMITS = { listedObjects: 2, shapes: 2 };

const DYNAMIC = `const pool = [{}, [], new Map(), () => {}];
  const dynamic = (value) => pool[pool.push(value) - 1];`;

async function printedDynamically(entry: string): Promise<string> {
  const result = await run(await link(emitted(analyzed(entry, LOW_LIMITS)), { arch: "host" }));
  expect(result).toMatchObject({ status: 0, stderr: "" });
  return result.stdout;
}

test("dynamic code uses built-ins as in Node", async () => {
  const entry = project({
    "main.js": `${DYNAMIC}
      const os = require("os");
      const mark = Symbol.for("mark");
      Object.defineProperty(dynamic(os), mark, { get: () => "marked" });
      dynamic(os).added = 1;
      console.log(os[mark], os.added);

      const copy = {};
      for (const key of Object.getOwnPropertyNames(dynamic(os)))
        Object.defineProperty(copy, key, Object.getOwnPropertyDescriptor(dynamic(os), key));
      console.log(copy.added, copy["con".concat("stants")]["sig".concat("nals")]["SIG".concat("KILL")]);
      console.log(dynamic([2, 1])["Array.prototype.toSorted".slice(16)]());

      function outer(é) { return (/* ☃ */) => é; }
      class Shape { area() { return 0; } }
      for (const code of [outer, outer(), Shape, Shape.prototype.area, outer.bind(), Math.max])
        console.log(String(dynamic(code)));

      const ordinary = Function.prototype[Symbol.hasInstance];
      function Open() {}
      Object.defineProperty(Open, Symbol.hasInstance, { value: (value) => value === 1 });
      console.log(1 instanceof Open, ordinary.call(Open, 1), ordinary.call(Open, new Open()), ordinary.call({}, {}));
      const tagOf = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag).get;
      console.log(dynamic(tagOf).call({}), dynamic(tagOf).call(new Int8Array()));
      console.log(new Buffer.alloc(1), new Buffer.from("a"), require("buffer").constants.MAX_STRING_LENGTH);

      Error.prepareStackTrace = (_, sites) => sites;
      Error.stackTraceLimit = 2;
      console.log(new Error().stack[1].isEval());`,
  });
  expect(await printedDynamically(entry)).toBe(await printedByNode(entry));
});

test("dynamic code throws where it cannot have what Node has", async () => {
  const entry = project({
    "main.js": `${DYNAMIC}
      const attempt = (action) => { try { action(); } catch (error) { console.log(error.name, error.message); } };
      attempt(() => dynamic(process)["pp".concat("id")]);
      attempt(() => { dynamic(require("os")).homedir = () => ""; });
      console.log(Object.getOwnPropertyDescriptor(dynamic(process), "pp".concat("id")).enumerable);`,
  });
  const unnamed = "TypeError Dynamic code cannot use a built-in property whose name is nowhere in the program\n";
  const changed = "TypeError A built-in object cannot be changed through a computed key or by dynamic code\n";
  expect(await printedDynamically(entry)).toBe(`${unnamed}${changed}true\n`);
});

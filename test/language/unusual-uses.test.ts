// Uses of built-ins that change their prototypes, and so cannot share a program with other tests.
import { test } from "vitest";
import { expectAsNode, expectPrints, project } from "../packages/support.ts";

const SHOW = `const show = (action) => {
  try { console.log(action()); } catch (error) { console.log(error.name); }
};`;

test("modules, borrowed methods and inherited elements behave as in Node", () =>
  expectAsNode(
    project({
      "main.mjs": `import * as self from "./main.mjs";
        ${SHOW}
        show(() => Object.prototype.propertyIsEnumerable.call(self, "late"));
        show(() => Object.hasOwn(self, "late"));
        show(() => Object.keys(self));
        show(() => "late" in self);
        export let late = 1;
        show(() => [Object.keys(self), Object.getOwnPropertyDescriptor(self, "late")]);

        const poisoned = { toString() { throw new RangeError(); } };
        show(() => String.prototype.replaceAll.call(poisoned, /a/, ""));
        show(() => String.prototype.matchAll.call(poisoned, /a/));
        show(() => String.prototype.replace.call(poisoned, { [Symbol.replace]: (given) => given === poisoned }));
        show(() => [String.prototype.split.call(105, 0), String.prototype.match.call(105, /0/).index]);
        async function* nothing() {}
        await nothing().next.call({}).catch((error) => console.log("rejected with", error.name));
        show(() => [Object.hasOwn(TypeError.prototype, "message"), Object.hasOwn(new TypeError(), "message")]);
        show(function () { return Reflect.ownKeys(arguments); });

        const heir = Object.create(new Int8Array(1));
        [heir[0], heir[5]] = [1, 2];
        show(() => [Object.keys(heir), Reflect.set(heir, 6, 1)]);
        const nine = process.argv.length + 7;
        Number.prototype[0] = "number";
        Object.prototype[9] = "object";
        const bytes = new Int8Array(1);
        const found = [(5)[0], (5)[nine - 9], "ab"[nine], "ab"[nine - 9], true[nine], bytes[\`\${nine}\`], \`\${nine}\` in bytes];
        delete Object.prototype[9];
        console.log(found);`,
    }),
  ));

test("a built-in prototype refuses a number that is no index as a key", () =>
  expectPrints(
    project({
      "main.mjs": `${SHOW} show(() => (Int8Array.prototype["-1"] = 1)); show(() => (Object.prototype[1.5] = 1));`,
    }),
    "TypeError\nTypeError\n",
  ));

test("a top-level class refuses another base, which its `super()` would ignore", () =>
  expectPrints(
    project({
      "main.mjs": `${SHOW}
        class Base { from = "base"; }
        class Other { from = "other"; }
        class Fixed extends Base {}
        class Plain {}
        const Local = (() => class extends Base {})();
        for (const [heir, base] of [[Fixed, Base], [Fixed, Other], [Plain, Other], [Local, Other]])
          show(() => new (Object.setPrototypeOf(heir, base))().from);`,
    }),
    "base\nTypeError\nundefined\nother\n",
  ));

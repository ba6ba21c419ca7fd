// Untyped code gets copies of its functions and classes where they pay, and no others.
import { expect, test } from "vitest";
import { once } from "../../compiler/memoize.ts";
import { repOf } from "../../compiler/passes/representations.ts";
import { expectAsNode, project } from "../packages/support.ts";
import { analyzed, scratchProgram } from "../support/oracle.ts";

const PROGRAM = `// @ts-nocheck
const count = process.argv.length;
const word = process.argv[0];

function larger(a, b) { return a > b ? a : b; }
function shout(text) { return text.trim() + "!"; }
function twice(action, value) { return action(action(value)); }

class Stack {
  items = [];
  add(item) { this.items.push(item); }
  top() { return this.items[this.items.length - 1] ?? this.items[0] ?? fail(); }
}
function fail() { throw new Error("empty"); }
class Label {
  constructor(text) { this.text = text; }
}

console.log(larger(count, 3), larger(word, "m"), shout(word), shout("a"), shout(" b"));
console.log(twice((n) => n & 7, count), twice((text) => text + "s", word));
const small = new Stack();
const texts = new Stack();
small.add(count);
texts.add(word);
console.log(small.top(), texts.top(), new Label(word).text, new Label("b").text);
console.log(word.charAt(count), process.argv[1].charAt(count));
`;

const world = once(() => analyzed(scratchProgram({ "main.ts": PROGRAM })));
const copiesOf = (name: string) => world().instances.filter((instance) => instance.function.name === name);
const resultsOf = (name: string) => copiesOf(name).map(({ result }) => repOf(result.flow));

test.each(["larger", "twice", "top"])("%s has a copy for numbers and one for strings", (name) => {
  expect(resultsOf(name).sort()).toEqual(["i32", "ref"]);
});

test("a function whose callers are alike has one copy", () => {
  expect(copiesOf("shout")).toHaveLength(1);
});

test("calls of the library with the same arguments share a copy", () => {
  expect(copiesOf("charAt")).toHaveLength(1);
});

test("a class whose instances hold the same is not split", () => {
  expect(world().objects.filter((object) => object.class?.name === "Label")).toHaveLength(1);
});

test("a call that finds one method both by class and by search passes it every receiver", () =>
  expectAsNode(
    project({
      "main.mjs": `
        const notes = [];
        function show(value) {
          notes.push(typeof value === "object" || typeof value === "function" ? typeof value : String(value));
        }
        class Base {
          #held = 1;
          constructor() { this.c = "text"; }
          get b() { return this.#held; }
          m() { return this.a; }
        }
        class Derived extends Base {
          m() { show(super.m()); return super.b; }
        }
        let first = new Derived(), second = new Base(), third = new Derived();
        try { first = Object.create(third); } catch (error) { show(error.name); }
        try { third.c = 3; } catch (error) { show(error.name); }
        try { show(second.m()); } catch (error) { show(error.name); }
        for (let turn = 0; turn < 2; turn++) {
          try { second = Object.create(second); } catch (error) { show(error.name); }
          try { first = { c: null }; } catch (error) { show(error.name); }
        }
        for (let turn = 0; turn < 2; turn++) {
          try { show(second.m()); } catch (error) { show(error.name); }
          try { second = new Derived(); } catch (error) { show(error.name); }
        }
        try { show(first.m.call(first)); } catch (error) { show(error.name); }
        console.log(notes.join(" "));`,
    }),
  ));

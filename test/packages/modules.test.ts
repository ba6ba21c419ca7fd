// The two module systems and the resolution of packages, on small projects that Node runs too.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { analyzeFile, check } from "../../compiler/compile.ts";
import { expectedOutput } from "../support/oracle.ts";
import { expectAsNode, expectPrints, project } from "./support.ts";

const json = JSON.stringify;

test("ES modules find packages, CommonJS and each other as in Node", async () => {
  const entry = project({
    "main.mjs": `
      import { createRequire } from "node:module";
      import { pathToFileURL } from "node:url";
      import { kind, inner } from "dual";
      import feature from "dual/features/one";
      import own from "#own";
      import { linked } from "linked";
      import { detected } from "./untyped/detected.js";
      import all, { named, later, bump } from "./plain.cjs";
      import * as compiled from "./compiled.cjs";
      import data from "./data.json" with { type: "json" };
      import "./early.mjs";
      const require = createRequire(import.meta.url);
      console.log(kind, inner, feature, own, linked, detected, require("dual"), data === require("./data.json"));
      bump();
      console.log(all, named, later, compiled.default.default, compiled.passed, Object.keys(compiled));
      console.log(import.meta.url === pathToFileURL(process.argv[1]).href, typeof window, typeof exports, this);
      const pending = import("./lazy.mjs");
      console.log("asked");
      const lazy = await pending;
      console.log(lazy.value, lazy === (await import("./lazy.mjs")), (await import("./early.mjs")).early);
      console.log((await import("node:path")).basename("a/b"), (await import("./plain.cjs")).default === all);
      for (const load of [() => import("./throws.mjs"), () => import("./throws.mjs"), () => import("absent")])
        await load().catch((error) => console.log(error.code ?? error.message));
      if (process.argv.length > 9) await import("./never.mjs");`,
    "package.json": json({ imports: { "#own": { node: "./own.mjs", default: "./absent.mjs" } } }),
    "own.mjs": 'export default "own";',
    "untyped/detected.js": "export const detected = true;",
    "plain.cjs": "exports.named = 1; exports.later = 0; exports.bump = () => exports.later++; this.viaThis = 2;",
    "compiled.cjs": `
      var __exportStar = (from, to) => { for (var key in from) to[key] = from[key]; };
      Object.defineProperty(exports, "__esModule", { value: true });
      exports.default = "inner default";
      __exportStar(require("./passed.cjs"), exports);`,
    "passed.cjs": "const passed = 3; module.exports = { passed };",
    "data.json": '{ "list": [1, 2] }',
    "early.mjs": 'console.log("early"); export const early = 1;',
    "lazy.mjs": 'import { base } from "./awaits.mjs"; console.log("lazy"); export const value = base + 1;',
    "awaits.mjs": 'import "./early.mjs"; export const base = await Promise.resolve(4);',
    "throws.mjs": 'console.log("once"); throw new Error("failed");',
    "never.mjs": 'console.log("never");',
    "workspace/package.json": json({ name: "linked", type: "module", main: "lib.js" }),
    "workspace/lib.js": "export const linked = true;",
    "node_modules/dual/package.json": json({
      type: "module",
      exports: {
        ".": { browser: "./absent.js", import: "./esm.js", require: "./common.cjs" },
        "./features/*": "./lib/*.js",
      },
    }),
    "node_modules/dual/esm.js": 'export const kind = "esm"; export { default as inner } from "inner";',
    "node_modules/dual/common.cjs": 'module.exports = "common";',
    "node_modules/dual/lib/one.js": "export default 1;",
    "node_modules/dual/node_modules/inner/index.js": 'module.exports = "nested";',
    "node_modules/inner/index.js": 'module.exports = "outer";',
  });
  symlinkSync("../workspace", join(entry, "../node_modules/linked"));
  await expectAsNode(entry);
});

test("CommonJS runs as in Node", async () => {
  await expectAsNode(
    project({
      "main.js": `#!/usr/bin/env node
        const path = require("path");
        require("./bundle");
        var { basename } = require("node:path");
        console.log(require.main === module, require("./other").isMain, typeof require, module.id, this === exports);
        console.log(require("./a").seen, require("./b").seen, require("./a") === require("./a.js"));
        console.log(require("./replaced")(), require("./folder"), require("./data").list, require("./umd").twice(2));
        console.log(path.relative(__dirname, require("./folder/where")), basename(require.resolve("./a")));
        if (process.argv.length > 9) require("./never");
        for (const load of [() => require("absent"), () => require("./flaky"), () => require("./flaky")]) {
          try { console.log(load()); } catch (error) { console.log(error.code ?? error.message); }
        }
        const esm = require("./esm.mjs");
        console.log(esm.default, esm.named, esm.__esModule, require("./bundled").value, require("./returns"));
        const child = require("./child");
        console.log(child.parent === module, child.loaded, module.loaded, module.parent, child.paths.length, basename(module.paths[0]));
        console.log(__filename in require.cache, require.cache[require.resolve("./a")].id === require.resolve("./a"));
        require.extensions[".text"] = () => {};
        console.log(Object.keys(require.extensions), delete require.cache[require.resolve("./b")], require("./a").early);
        import("./esm.mjs").then(({ named }) => console.log(named));`,
      "child.js": "module.exports = module; console.log(module.parent.id, module.loaded); return;",
      "bundle.js": `var early = () => [late, Late], before = [early(), hoisted()];
        var O = Object, KEY = "prototype", late = 1, Late = class extends Error {}, again = again || late + 1;
        function hoisted() { return typeof again; }
        console.log(before, early()[0], hoisted(), O[KEY].constructor === O, new Late("a") instanceof Error);`,
      "other.js": "exports.isMain = require.main === module;",
      "a.js": 'exports.early = 1; exports.seen = require("./b").seen; exports.late = 2;',
      "b.js": 'exports.seen = Object.keys(require("./a"));',
      "replaced.js": "var exports = (module.exports = function () { return exports.member; }); exports.member = 5;",
      "folder/index.js": "var exports; exports.kept = true;",
      "folder/where.js": "module.exports = __filename;",
      "data.json": '{ "list": [1, -2.5, null] }',
      "umd.js": `(function (root, factory) {
          if (typeof define === "function" && define.amd) define(["require", "exports"], factory);
          else if (typeof module === "object") factory(require, exports);
          else factory(null, (root.umd = {}));
        })(this, function (require, exports) {
          var data = require("./data.json");
          exports.twice = function (value) { return value * data.list.length; };
        });`,
      "never.js": 'console.log("never");',
      "flaky.js":
        'if (!require("./a").tried++ && (require("./a").tried = 1)) throw new Error("first"); exports.ok = 1;',
      "esm.mjs": 'console.log("esm runs"); export default 6; export const named = 7;',
      "returns.js": "exports.before = 1; if (exports.before) return; exports.after = 2;",
      "bundled.js": `
        var __export = (target, all) => {
          for (var name in all) Object.defineProperty(target, name, { get: all[name], enumerable: true });
        };
        var bundled_exports = {};
        __export(bundled_exports, { value: () => value });
        module.exports = Object.defineProperty(bundled_exports, "__esModule", { value: true });
        var value = 8;`,
    }),
  );
});

test("what would need a module to be loaded in another way throws", async () => {
  const entry = project({
    "main.js": `
      require("./a");
      delete require.cache[require.resolve("./a")];
      require.cache[require.resolve("./b")] = { exports: {} };
      require.extensions[".json"] = () => {};
      for (const load of [() => require("./a"), () => require("./b"), () => require("./c.json"), () => module.children])
        try { load(); } catch (error) { console.log(error.code); }`,
    "a.js": "",
    "b.js": "",
    "c.json": "1",
  });
  await expectPrints(entry, "ERR_NOT_SUPPORTED\n".repeat(4));
});

test("what compilers make of ES modules runs as in Node", async () => {
  const sources = {
    main: `import * as path from "node:path"; import events from "node:events"; import * as all from "./all";
      console.log(path.basename("a/b"), typeof new events().on, Object.keys(all).sort(), all.count, all.default());
      all.raise();
      console.log(all.count, all.renamed, Object.getOwnPropertyDescriptors(require("./all")));`,
    all: 'export * from "./counter"; export { count as renamed } from "./counter"; export default () => 1;',
    counter: "export let count = 0; export function raise() { count++; }",
  };
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const files = Object.entries(sources).flatMap(([name, text]) => [
    [`tsc/${name}.js`, ts.transpileModule(text, { compilerOptions }).outputText],
    [`esbuild/${name}.js`, transformSync(text, { format: "cjs" }).code],
  ]);
  await expectAsNode(
    project({
      "main.js": `require("./tsc/main"); require("./esbuild/main");
        console.log({ ...require("./babel") }, JSON.stringify(require("./babel")), Object.getOwnPropertyDescriptors(require("./babel")));`,
      "babel.js": `"use strict";
        Object.defineProperty(exports, "__esModule", { value: true });
        Object.defineProperty(exports, "value", { enumerable: true, get: function () { return _counter.count; } });
        var _counter = require("./tsc/counter");`,
      ...Object.fromEntries(files),
    }),
  );
});

test("a function of a built-in namespace can be replaced", async () => {
  await expectAsNode(
    project({
      "main.js": `var fs = require("fs");
        const { cwd } = process;
        const log = console.log;
        require("./patch");
        console.log(process.cwd(), cwd() === process.cwd(), Math.random(), fs.existsSync("/absent"), fs[Symbol.for("mark")]);
        console.log = (text) => log("logged", text);
        console.log(require("buffer").isAscii(Buffer.from("é")));`,
      "patch.js": `const fs = require("node:fs");
        const original = fs.existsSync;
        fs.existsSync = (path) => !original(path);
        Object.defineProperty(fs, Symbol.for("mark"), { get: () => "marked" });
        process.cwd = () => "elsewhere";
        globalThis.Math.random = () => 4;`,
    }),
  );
});

test("sloppy code and `arguments` run as in Node", async () => {
  await expectAsNode(
    project({
      "main.js": `
        function who() { return this === globalThis ? "global" : typeof this; }
        function strictly() { "use strict"; return typeof this; }
        console.log(who(), who.call(1), who.call({}), strictly(), strictly.call(1), 010, "\\101");
        implicit = 1;
        console.log(global.global === global, globalThis.implicit, delete implicit, typeof implicit, delete who);
        var frozen = Object.freeze({ a: 1 }), getter = { get b() { return 2; } }, key = "a";
        frozen.a = 2; frozen[key] = 3; frozen.c = 4; getter.b = 5; undefined = 6;
        console.log(frozen, getter.b, delete frozen.a, delete getter.b, (function self() { self = 1; return typeof self; })());

        function counted(a) { return [arguments.length, arguments[0], arguments[2], (() => arguments[1])()]; }
        function listed(a, b) { return [].slice.call(arguments).concat(Math.max.apply(null, arguments), ...arguments); }
        function rest(a, ...others) { others.pop(); return [arguments[1], arguments.length, others]; }
        function mapped(a, b) { a = "a"; b = "b"; return [arguments[0], arguments[1], arguments.length]; }
        function back(a, b) { arguments[0] = arguments[1] = "set"; return [a, b]; }
        function apart(a) { "use strict"; a = 2; return arguments[0]; }
        function whole() { return arguments; }
        function Made() { this.count = arguments.length; }
        class Base { constructor() { this.given = Array.from(arguments); } }
        class Derived extends Base { constructor(a) { super(...arguments); } }
        console.log(counted(), counted(1, 2, 3, 4), counted(undefined), listed(1), listed(1, 2, 3), rest(1, 2));
        console.log(mapped(1), back(1), apart(1), new Made(1, 2), new Derived(1, 2), counted.length, listed.length);
        var object = whole("x", "y");
        console.log(Array.isArray(object), {}.toString.call(object), object.length, Object.keys(object), [...object]);
        console.log([].shift.call(object), object[0], object.length, object.map, listed.apply(null, whole(5)));
        console.log(JSON.stringify(whole(1)), Object.getPrototypeOf(object) === Object.prototype);

        function shifted(a, b) { [].shift.call(arguments); var seen = [a, b]; [].shift.call(arguments); a += "!"; return [seen, a, b, arguments[0]]; }
        function lent(a) { var alias = arguments; arguments = []; (function (list) { list[0] = "lent"; })(alias); return a; }
        function locked(a) { Object.defineProperty(arguments, 0, { value: 2, writable: false }); var seen = a; a = 3; return [seen, a, arguments[0]]; }
        console.log(shifted(1, 2), lent(1), locked(1), (function (n) { return n ? n * arguments.callee(n - 1) : 1; })(4));
        for (var read of [function () { "use strict"; return arguments.callee; }, () => strictly.caller, () => Base.arguments])
          try { console.log(read()); } catch (error) { console.log(error.name); }

        var text = "text";
        text.added = text.length = text[0] = text[key] = (1).added = Symbol.iterator.added = 1;
        Object.defineProperty(Number.prototype, "told", { set: function (value) { console.log(+this, value); } });
        (5).told = text;

        console.log(delete text.length, delete text[0], delete text[9], delete [].length, delete who.prototype);
        var own = { from: Array.isArray, apply: (_, list) => Array.isArray(list) };
        function guessed(name) { return [arguments[name], own.apply(0, arguments), (function () { return own.from(arguments); })()]; }
        console.log(whole(), whole(1), object[Symbol.iterator] === [].values, guessed("push"), guessed(0));
        for (var first = 1 in {});
        console.log(first, (function (a, a) { return a; })(1, 2), Object.freeze({ set() { super.a = 1; } }).set());

        console.log(typeof inBlock);
        if (text) { function inBlock() { return inBlock.name; } } else { function inBlock() {} }
        function blocks(given) {
          var early = () => typeof late, seen = [early()], made = [];
          let taken = 1;
          { seen.push(late(), early()); function late() { return "late"; } function given() {} function taken() {} }
          switch (given) { case 1: function chosen() {} }
          for (let turn = 0; turn < 2; turn++) { function each() { return turn; } made.push(() => each); }
          { function* never() {} }
          return [seen, early(), given, taken, typeof chosen, each(), made[0]()(), typeof never];
        }
        console.log(inBlock(), blocks(1), blocks(2));`,
    }),
  );
});

test.each([
  [{ jsx: "react-jsx", jsxImportSource: "view" }, ""],
  [
    { jsx: "react", jsxFactory: "h", jsxFragmentFactory: "Fragment" },
    'import { h, Fragment } from "view/jsx-runtime";',
  ],
])("TSX follows %o", async (compilerOptions, imports) => {
  const entry = project({
    "main.tsx": `${imports}
      const Item = ({ n }: { n: number }) => <li id={n}>&lt;{n}</li>;
      console.log(JSON.stringify(<><Item n={1} /> <hr {...{ wide: true }} /></>));`,
    "tsconfig.json": json({ compilerOptions: { ...compilerOptions, strict: false } }),
    "node_modules/view/jsx-runtime.js": `exports.Fragment = "";
      exports.jsx = exports.jsxs = (tag, props) => (typeof tag === "function" ? tag(props) : [tag, props]);
      exports.h = (tag, props, ...children) => exports.jsx(tag, children.length ? { ...props, children } : props);`,
  });
  await expectPrints(entry, '["",{"children":[["li",{"id":1,"children":["<",1]}]," ",["hr",{"wide":true}]]}]\n');
});

const TYPED_PACKAGE = {
  "node_modules/typed/package.json": json({ main: "index.js", types: "index.d.ts" }),
  "node_modules/typed/index.d.ts": "export declare function twice(value: number): number;",
  "node_modules/typed/index.js": 'module.exports = Object.fromEntries([["twice", (value) => value * 2]]);',
};

test("TypeScript uses both systems", async () => {
  const entry = project({
    "main.cts": `
      import path = require("node:path");
      import Counter = require("./counter.cts");
      import { twice } from "typed";
      import untyped from "untyped";
      import { local } from "./local.js";
      console.log(path.basename("a/b"), new Counter().next(), twice(2), untyped, local, require.main === module);`,
    "counter.cts": `import { twice } from "typed";
      class Counter { count = 1; next(): number { return twice(this.count++); } }
      export = Counter;`,
    "local.js": "exports.local = 3;",
    "node_modules/untyped/index.js": 'exports.__esModule = true; exports.default = "marked";',
    ...TYPED_PACKAGE,
  });
  await expectPrints(entry, await expectedOutput(entry));
});

test("of a package without side effects, only the modules in use run", async () => {
  const module = (name: string, text = ""): string => `${text} console.log("${name}"); export const ${name} = {};`;
  const entry = project({
    "main.mjs": 'import { renamed, whole, changed } from "pure"; console.log(renamed, whole.e, changed);',
    "node_modules/pure/package.json": json({ type: "module", sideEffects: false }),
    "node_modules/pure/index.js": `export * from "./a.js"; export { b as renamed } from "./b.js";
      export * from "./changes.js"; export * as whole from "./e.js";`,
    "node_modules/pure/a.js": module("a", 'import "loud";'),
    "node_modules/pure/b.js": module("b", 'import { c } from "./c.js";'),
    "node_modules/pure/c.js": module("c"),
    "node_modules/pure/d.js": module("d"),
    "node_modules/pure/changes.js": 'import { d } from "./d.js"; d.added = 1; export { d as changed };',
    "node_modules/pure/e.js": module("e"),
    "node_modules/loud/index.js": 'console.log("loud");',
  });
  await expectPrints(entry, "loud\nc\nb\nd\ne\n{} {} { added: 1 }\n");
});

test("a use of a package is checked against its declarations", () => {
  const entry = project({ "main.mts": 'import { twice } from "typed"; twice("two");', ...TYPED_PACKAGE });
  expect(check(entry)).toMatchObject([{ code: "TS2345" }]);
});

test("what a package needs and the library lacks throws when it is reached, and is listed", async () => {
  const entry = project({
    "main.mjs": 'import probe from "probe"; probe();',
    "node_modules/probe/index.js": [
      'const cluster = require("cluster");',
      "const attempt = (action) => { try { action(); } catch (error) { console.log(error.message); } };",
      "module.exports = () => {",
      '  attempt(() => new Function("return 1"));',
      '  attempt(() => eval("1"));',
      '  attempt(() => require("v8").serialize(1));',
      '  try { require("./addon.node"); } catch (error) { console.log(error.message); }',
      "  attempt(() => require(process.argv[0]));",
      '  if (typeof window !== "undefined") eval("2");',
      "};",
    ].join("\n"),
    "node_modules/probe/addon.node": "",
  });
  expect(analyzeFile(entry).notes.map(({ line }) => line)).toEqual([1, 4, 5, 6, 7, 8]);
  const messages = [
    "Function cannot make code from text.",
    "eval is not supported.",
    "The module node:v8 is not supported.",
    "./addon.node is a native add-on, which cannot be compiled.",
    "A module whose name is computed cannot be loaded.",
  ];
  await expectPrints(entry, `${messages.join("\n")}\n`);
});

test.each([
  ['require("./addon.node");', "is a native add-on"],
  ["require(process.argv[2]);", "name is computed"],
  ['require("cluster");', "cluster is not supported"],
  ['eval("1");', "eval is not supported"],
  ["new Intl.NumberFormat();", "Intl.NumberFormat is not supported"],
  ['import "absent";', "Cannot find module"],
  ['import "broken";', "cannot be parsed, at line 2"],
])("in the user's own code, %s stops the build", (text, message) => {
  const entry = project({ "main.js": text, "addon.node": "", "node_modules/broken/index.js": "\nlet let = ;" });
  expect(check(entry)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test("the keys of a JSON file can be imported by name", async () => {
  const entry = project({
    "main.ts":
      'import all, { version, bin as commands } from "./data.json";\nconsole.log(version, commands === all.bin);',
    "data.json": json({ version: "1.2.3", bin: { a: "a.js" } }),
  });
  await expectPrints(entry, "1.2.3 true\n");
});

test("a script without an extension loads modules by partly computed names", async () => {
  const entry = project({
    main: `#!/usr/bin/env node
      const attempt = async (load) => { try { console.log(await load()); } catch (error) { console.log(error.code); } };
      (async () => {
        for (const name of ["add", "list", "absent"]) {
          await attempt(() => require("./commands/" + name));
          await attempt(async () => (await import(\`./\${name}/help.mjs\`)).default);
        }
      })();`,
    "commands/add.js": 'module.exports = "adds";',
    "commands/list/index.js": 'module.exports = "lists";',
    "commands/unused.js": 'console.log("never runs");',
    "add/help.mjs": 'export default "about add";',
    "list/help.mjs": 'export default await "about list";',
  });
  await expectAsNode(entry);
});

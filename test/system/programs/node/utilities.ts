// @ts-nocheck
import os from "node:os";
import querystring from "node:querystring";
import tty from "node:tty";
import util, { inspect, promisify, types } from "node:util";

function attempt(work) {
  try {
    console.log(work());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

const unchecked = { validateStream: false };
console.log([util.styleText("red", "a", unchecked), util.styleText(["bold", "bgBlueBright"], "b", unchecked)]);
console.log([util.styleText("grey", "c", unchecked), util.styleText("green", "piped")]);
attempt(() => util.styleText("pink", "a"));
attempt(() => util.styleText("red", 1));
console.log(JSON.stringify(inspect.colors), inspect.styles.number, typeof inspect, inspect.name);
for (const text of ["\x1b[1;31ma\x1b[0m", "\x1b]8;;http://a.b/c\x07link\x1b]8;;\x07", "\x1b[2K\x1b[?25lb", "\x1b"])
  console.log([util.stripVTControlCharacters(text)]);

class Point {
  x = 1;
  [inspect.custom](depth, options) {
    return `<${options.stylize("point", "special")} ${depth}>`;
  }
}
console.log(
  [new Point()],
  [inspect(new Point(), { colors: true })],
  [inspect].map((show) => show({ a: [1] })),
);
console.log([util.formatWithOptions({ colors: true, depth: 0 }, "%s %O", "a", { b: { c: 1 } }, 2)]);
inspect.defaultOptions.depth = 0;
console.log({ a: { b: 1 } }, inspect({ a: { b: 1 } }, { depth: 1 }));
inspect.defaultOptions = { depth: 2 };

const cycle = () => {
  const node = { name: "n" };
  node.next = node;
  return node;
};
function* generate() {}
const key = Symbol("key");
const makers = [
  () => 0,
  () => -0,
  () => NaN,
  () => "0",
  () => null,
  () => undefined,
  () => [],
  () => ({}),
  () => Object.create(null),
  () => [1, undefined],
  () => Object.assign([1], { length: 2 }),
  () => ({ 0: 1 }),
  () => ({ [key]: 1 }),
  () => ({ x: 1 }),
  () => new Point(),
  () => new Date(5),
  () => new Date(6),
  () => /a/g,
  () => /a/,
  () => new Map([[{ a: 1 }, [2]]]),
  () => new Map([[{ a: 1 }, [3]]]),
  () => new Set([1, { a: 1 }, { a: 2 }]),
  () => new Set([{ a: 2 }, { a: 1 }, 1]),
  () => new Uint8Array([1]),
  () => Buffer.from([1]),
  () => new Int16Array([1]),
  () => new ArrayBuffer(1),
  () => new DataView(new ArrayBuffer(1)),
  () => new Error("a"),
  () => new Error("b"),
  () => new TypeError("a"),
  () => new Number(1),
  () => new Number(2),
  () => new String("1"),
  () => async () => {},
  () => generate(),
  () => Promise.resolve(),
  () => new WeakMap(),
  () => new Map().keys(),
  cycle,
];
for (const make of makers) {
  const { isDate, isRegExp, isMap, isSet, isPromise, isTypedArray, isUint8Array, isNativeError, isBoxedPrimitive } =
    types;
  const tests = [
    isDate,
    isRegExp,
    isMap,
    isSet,
    isPromise,
    isTypedArray,
    isUint8Array,
    isNativeError,
    isBoxedPrimitive,
  ];
  tests.push(
    types.isAsyncFunction,
    types.isGeneratorObject,
    types.isAnyArrayBuffer,
    types.isWeakMap,
    types.isMapIterator,
  );
  const equals = makers.map((other) => +util.isDeepStrictEqual(make(), other()));
  console.log(equals.join(""), tests.map((is) => +is(make())).join(""));
}

function Animal() {}
Animal.prototype.speak = () => "noise";
function Dog() {}
util.inherits(Dog, Animal);
console.log(new Dog().speak(), new Dog() instanceof Animal, Dog.super_ === Animal, new Dog());
attempt(() => util.inherits(Dog, null));

const counter = {
  count: 2,
  add: promisify(function (more, done) {
    done(null, this.count + more);
  }),
};
console.log(await counter.add(3), promisify(Object.assign(() => 1, { [promisify.custom]: () => "own" }))());
attempt(() => promisify(5));
util.callbackify(async (value) => value * 2)(4, console.log);
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
console.log(util.debuglog("quiet").enabled, util.getSystemErrorName(-2), [util.toUSVString("a\ud800")]);

for (const text of ["a=1&b=2&a=3&a", "x=%E2%9C%93+y&%zz=%41&&=v", "__proto__=1&a=b=c", ""])
  console.log(querystring.parse(text));
console.log(querystring.parse("a:1;b:2;c:3", ";", ":", { maxKeys: 2 }), querystring.unescape("a+%20b"));
console.log(
  querystring.stringify({ a: [1, "é &"], b: true, c: null, d: {}, e: [], f: NaN }),
  querystring.escape("a/b!"),
);

const { uid, username } = os.userInfo();
console.log(uid === process.geteuid(), typeof username, os.constants.signals.SIGTERM, os.constants.errno.ENOENT);
console.log(Object.keys(os.cpus()[0]), Object.keys(os.cpus()[0].times), typeof os.version());

const { getColorDepth, hasColors } = tty.WriteStream.prototype;
for (const env of [
  {},
  { TERM: "xterm" },
  { TERM: "xterm-256color" },
  { COLORTERM: "truecolor" },
  { FORCE_COLOR: "2" },
  { TERM: "xterm", NO_COLOR: "1" },
])
  console.log(getColorDepth(env), hasColors(env), hasColors(256, env));
console.log(
  process.stdout.hasColors,
  process.stdout instanceof tty.WriteStream,
  process.stdin instanceof tty.ReadStream,
);

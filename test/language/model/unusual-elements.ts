// @ts-nocheck
// Elements that are inherited, converted, far out, or under keys that are no indexes.
const heir = [0, 1, 2];
delete heir[1];
Object.setPrototypeOf(heir, ["a", "b", "c", "d"]);
console.log(heir[1], heir[3], 1 in heir, Object.hasOwn(heir, 1), [...heir], heir.indexOf("b"), heir.join());
console.log(heir.slice(), heir.map(String), heir.concat(), heir.toReversed(), heir.includes("b"), heir.at(1));

class Padded extends Array {}
Padded.prototype[1] = "pad";
const padded = new Padded(3);
console.log(padded[1], padded[2], 1 in padded, padded.join(), padded.pop(), padded.pop(), padded.length);

const like = { __proto__: { 0: "inherited" }, length: 1 };
const { at, find, values, includes, indexOf, lastIndexOf, push, pop, slice, splice, fill, map } = Array.prototype;
console.log(at.call(like, 0), find.call(like, Boolean), [...values.call(like)], Array.from(like));

const far = 2 ** 40;
const long = { length: far, [far - 1]: "last", [far - 2]: "before" };
console.log(at.call(long, -1), includes.call(long, "last", -2), indexOf.call(long, "last", far - 3));
console.log(lastIndexOf.call(long, "before", far - 2), slice.call(long, -2), splice.call(long, -2, 1, 1, 2));
console.log(push.call(long, "new"), pop.call(long), fill.call(long, 0, -1));
for (const attempt of [() => map.call(long, String), () => push.call({ length: 2 ** 53 }, 1)]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}

const shrinking = [1, 2, 3];
console.log(shrinking.slice({ valueOf: () => shrinking.pop() - 3 }), shrinking);

const byNumber = [];
byNumber[-1] = "minus";
byNumber[0.5] = "half";
byNumber[Number.NaN] = "none";
const byName = [1];
byName["-1"] = "minus";
byName["0.5"] = {};
console.log(
  byNumber["-1"],
  byNumber["0.5"],
  byNumber.NaN,
  "-1" in byNumber,
  byName[-1],
  byName[0.5],
  (-1) in byName,
  byName,
);

const bytes = new Uint8Array(3);
const wide = new BigInt64Array(1);
for (const target of [bytes, []]) {
  target[0] = { valueOf: () => 7 };
  target[1] = [8];
  target["2"] = new Number(9);
  target[5] = { valueOf: () => console.log("converted") };
  console.log(target.length, typeof target[0]);
}
wide[0] = { valueOf: () => 5n };
bytes["1.5"] = 1;
bytes["-0"] = 1;
for (const key of ["-1", "7", "name"]) bytes[key] = 1;
Object.defineProperty(bytes, 1, { value: { valueOf: () => 4 } });
console.log(bytes, wide, Reflect.defineProperty(bytes, 3, { value: 1 }));

const variables = process.env;
const store = (target, key, value) => {
  target[key] = value;
};
variables.TSC2C_A = 1;
store(variables, "TSC2C_B", undefined);
Object.assign(variables, { TSC2C_C: [true, 2] });
console.log([variables.TSC2C_A, process.env.TSC2C_B, variables.TSC2C_C]);

const padding = Object.defineProperties(new Uint8Array(1), {
  length: { value: 2 },
  [Symbol.isConcatSpreadable]: { value: true },
});
console.log([].concat(padding), Reflect.defineProperty(padding, 0, { writable: false }));

// A key that is a double, and past the end, is not sought among the prototypes.
for (const half of [1, 2, 8, -3]) console.log(half / 2 in new Uint8Array(2));

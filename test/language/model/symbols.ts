// @ts-nocheck
const attempt = (f) => {
  try {
    return f();
  } catch (e) {
    return e.name;
  }
};
const id = Symbol("id");
const made = ["a", "a"].map((text) => Symbol(text));
const record = { name: 1, [id]: 2, [made[0]]: 3 };
record[made[1]] = 4;
console.log(
  record,
  Object.keys(record),
  JSON.stringify(record),
  { ...record },
  Object.getOwnPropertySymbols(record).length,
);
console.log(
  made[0] === made[1],
  record[made[0]],
  record[made[1]],
  id in record,
  delete record[id],
  id in record,
  record["Symbol(id)"],
);
console.log(
  typeof id,
  id.description,
  Symbol().description,
  id.toString(),
  String(id),
  [id],
  attempt(() => `${id}`),
  attempt(() => id + 1),
);
console.log(
  Symbol.for("key") === Symbol.for(`k${"ey"}`),
  Symbol.keyFor(Symbol.for("key")),
  Symbol.keyFor(id),
  attempt(() => new Symbol()),
);
console.log(
  new Map([[id, 1]]).get(id),
  new Set(made).size,
  id instanceof Object,
  Object(id) == id,
  JSON.stringify([id]),
);
class One {
  static [Symbol.hasInstance](value) {
    return value === 1;
  }
}
class Box {
  [id] = "boxed";
  get [Symbol.toStringTag]() {
    return "Crate";
  }
}
console.log(new Box(), 1 instanceof One, new One() instanceof One, `${new Box()}`);
const money = { [Symbol.toPrimitive]: (hint) => (hint === "number" ? 5 : hint) };
console.log(+money, `${money}`, money + "", money == "default", money[Symbol.toPrimitive].name);
class Shared {
  [Symbol.for("shared")]() {
    return "found";
  }
}
console.log(new Shared()[Symbol.for("shared")]());
console.log(
  [new Map(), new Uint8Array(0), Promise.resolve(), (function* () {})(), [].keys(), Math, JSON].map(
    (value) => value[Symbol.toStringTag],
  ),
);
console.log([0].concat({ length: 2, 0: "a", 1: "b", [Symbol.isConcatSpreadable]: true }));
for (const key of [Symbol.iterator, Symbol.asyncIterator]) console.log(typeof [][key], key in new Set());

let methodReads = 0;
const readOnce = {
  get toString() {
    methodReads++;
    return () => "text";
  },
  get valueOf() {
    methodReads++;
    return () => 7;
  },
};
console.log(`${readOnce}`, +readOnce, +Object.create(readOnce), methodReads);
console.log(
  Object.create({ [Symbol.toStringTag]: "far" }),
  Object.defineProperty({}, Symbol.toStringTag, { value: "quiet" }),
);

const parsed = JSON.parse('{"constructor":"stored","valueOf":4}');
const counts: Record<string, unknown> = {};
console.log(parsed.constructor, parsed.valueOf, counts.constructor === Object);
for (const word of "constructor toString".split(" ")) counts[word] = word.length;
console.log(counts.constructor, counts.toString);

for (const value of JSON.parse('[[], {}, "text", 1, true]')) {
  const kind = value.constructor;
  console.log(kind.name, kind === Array, kind === Object, kind === String, kind === Number, kind === Boolean);
}

class Money {
  cents = 5;
  get [Symbol.toStringTag]() {
    return "Euro";
  }
}
console.log(new Money(), `${new Money()}`, Object.prototype.toString.call({ [Symbol.toStringTag]: "Literal" }));
console.log([{}, [], Object.create(null), () => 0, "text"].map((value) => value instanceof Object));

// @ts-nocheck
// A table of names has no index until it grows long, gains a computed key or loses one.
function grown(count) {
  const o = {};
  if (count % 2) o.odd = 1;
  [o.a, o.b, o.c, o.d, o.e, o.f] = "abcdef";
  if (count > 1) [o.g, o.h, o.i, o.j, o.k, o.l, o.m, o.n, o.o, o.p] = "ghijklmnop";
  if (count > 3) o.q = o.a + o.p;
  return o;
}
const changes = [
  (o) => (o.b += o.odd),
  (o) => delete o.c,
  (o) => (o["D".toLowerCase()] = o["E".toLowerCase()]),
  (o) => (o["Z".toLowerCase()] = 26),
  (o) => (o["7"] = 7),
];
for (let count = 0; count < 6; count++) {
  for (const change of changes) {
    const o = grown(count);
    change(o);
    o.c ??= "again";
    console.log(Object.entries(o).join(" "), o.d, o.z, o.odd, o.q);
  }
}

// The keys that these list are known by name.
const defaults = { width: 80, title: "none", 2: true };
if (changes.length > 2) defaults.late = [1];
const options = {};
for (const key in defaults) options[key] = key === "title" ? key.toUpperCase() : defaults[key];
console.log(options, options.width + 1);
function Shape() {}
Shape.prototype.area = () => 6;
const half = Symbol("half");
Object.defineProperties(Shape.prototype, {
  twice: { get: () => 12 },
  sides: { value: 4, enumerable: true },
  [half]: { value: 3 },
});
const shape = new Shape();
for (const key in shape) console.log(key);
console.log(shape.area(), shape.twice, shape.sides, shape[half]);

// One access meets an object before and after its property changes its nature.
const read = (o) => o.value;
const write = (o, value) => Reflect.apply(() => void (o.value = value), o, []);
const element = (list, key) => list[key];
const [first, second, list] = [{ value: 1 }, { other: 0, value: 2 }, [1, , 3]];
const steps = [
  () => write(first, 3),
  () => Object.defineProperty(first, "value", { get: () => "got", set: (value) => console.log("set", value) }),
  () => write(first, 4),
  () => write(second, 5),
  () => delete second.value,
  () => Object.setPrototypeOf(second, first),
  () => (list[[0.5 + 0.5, "x"][0]] = 2),
  () => Object.defineProperty(list, 2, { get: () => "third" }),
  () => (Object.freeze(list)[0] = 9),
];
for (const step of steps) {
  try {
    step();
  } catch (error) {
    console.log(error.name);
  }
  console.log(
    [first, first, second, second, list, "text"].map(read),
    [0, 1, 2, 1.5, -1, "2", "length"].map((key) => element(list, key)),
  );
}

// The strings of integer keys are reused, though keys share their places and collections come between.
const counts = {};
for (let i = -2000; i < 6000; i += 8) counts[i % 3072] = (counts[i % 3072] ?? 0) + `${i}`.length;
console.log(Object.keys(counts).length, counts[-1024], counts["0"], counts[1024], counts[2048], 7 in counts);

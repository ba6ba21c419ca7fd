type Fish = { swim(): string };
type Bird = { fly(): string };
const isFish = (p: Fish | Bird): p is Fish => "swim" in p;
function assertText(v: unknown): asserts v is string {
  if (typeof v !== "string") throw new TypeError("not text");
}
for (const p of [{ swim: () => "s" }, { fly: () => "f" }] as (Fish | Bird)[])
  console.log(isFish(p) ? p.swim() : p.fly());
try {
  assertText(1);
} catch (e) {
  console.log(e);
}

const resource = (name: string, fails = false) => ({
  [Symbol.dispose]() {
    console.log("dispose", name);
    if (fails) throw new Error(name);
  },
});
const slow = (name: string) => ({
  async [Symbol.asyncDispose]() {
    await null;
    console.log("async dispose", name);
  },
});

function leave(): string {
  using a = resource("a"),
    nothing = null;
  for (using item of [resource("b"), resource("c"), resource("never")]) {
    using inner = resource("inner");
    if (item !== a && count++ > 0) return "returned";
  }
  return "ended";
}
let count = 0;
console.log(leave());

try {
  using first = resource("first", true);
  using second = resource("second", true);
  throw new Error("body");
} catch (caught) {
  const { name, error, suppressed } = caught as SuppressedError;
  console.log(name, error.message, suppressed.error.message, suppressed.suppressed.message);
}

try {
  using good = resource("good");
  using bad = {} as Disposable;
} catch (error) {
  console.log(error instanceof TypeError);
}

for (using held = resource("loop"); count < 4; count++) console.log(count);

function* paused() {
  using held = resource("generator");
  yield 1;
}
for (const _ of paused()) break;

async function ticks(): Promise<void> {
  await using a = slow("a");
  using b = resource("b");
  await using c = resource("c"),
    d = null;
  console.log("body");
}
const running = ticks();
for (let tick = 0; tick < 4; tick++) console.log(await tick);
await running;

{
  using stack = new DisposableStack();
  stack.use(resource("used"));
  stack.adopt(7, (value) => console.log("adopted", value));
  await using later = new AsyncDisposableStack();
  later.defer(async () => console.log("deferred"));
  later.use(slow("stacked"));
  using moved = stack.move();
  console.log(stack.disposed, moved.disposed);
}

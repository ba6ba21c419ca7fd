// Objects that may live on the stack, beside ones that only look as if they could.
class Pair {
  constructor(
    public left: number,
    public label: string,
  ) {}

  plus(step: number): Pair {
    return new Pair(this.left + step, `${this.label}+${step}`);
  }

  orSelf(keeps: boolean): Pair {
    return keeps ? this : this.plus(100);
  }

  get doubled(): Pair {
    return this.plus(this.left);
  }
}

function carriedRound(): string {
  let previous = new Pair(0, "start");
  let seen = "";
  for (let step = 1; step < 4; step++) {
    const next = previous.plus(step);
    seen += `${previous.left}/${next.left}/${previous === next} `;
    previous = next;
  }
  return seen;
}

function eitherOfTwo(first: boolean): Pair {
  const a = new Pair(1, "a");
  const b = a.plus(1);
  return first ? a : b;
}

function bestOf(count: number): Pair | undefined {
  let best: Pair | undefined;
  for (let index = 0; index < count; index++) {
    const candidate = new Pair((index * 7) % 5, `c${index}`);
    if (best === undefined || candidate.left > best.left) best = candidate;
  }
  return best;
}

function countDown(depth: number): Pair {
  return depth === 0 ? new Pair(0, "end") : countDown(depth - 1).plus(depth);
}

const kept: Pair[] = [];
function keepsSome(pair: Pair): number {
  if (pair.left % 2 === 0) kept.push(pair);
  return pair.left;
}

function passedThrough(): void {
  for (let index = 0; index < 4; index++) keepsSome(new Pair(index, "k").orSelf(index < 3));
}

function changedBeforeThrow(): string {
  const pair = new Pair(1, "before");
  try {
    pair.left = 2;
    pair.label = `during ${kept.length}`;
    if (kept.length > 0) throw new Error("stop");
    pair.left = 3;
  } catch {
    pair.left += 10;
  }
  return `${pair.left} ${pair.label}`;
}

function counter(): () => number {
  let count = 0;
  const step = (): number => ++count;
  step();
  return () => step();
}

function closuresInLoop(): number {
  let earlier = (): number => 0;
  let total = 0;
  for (let index = 1; index < 4; index++) {
    let own = index;
    const later = (): number => own++;
    total = total * 10 + earlier() + later();
    earlier = later;
  }
  return total;
}

function capturedAndReturned(): Pair {
  const pair = new Pair(5, "captured");
  const read = (): Pair => pair;
  return read();
}

function split(text: string): [string, string] {
  return [text.slice(0, 2).toUpperCase(), text.slice(2).repeat(2)];
}

function* pairs(): Generator<number> {
  const pair = new Pair(1, "paused");
  yield pair.left++;
  yield pair.doubled.left;
}

function report(): void {
  const [a, b, c] = [eitherOfTwo(true), eitherOfTwo(false), capturedAndReturned()];
  const next = counter();
  const [head, tail] = split("stack");
  console.log(
    carriedRound(),
    a.label,
    b.label,
    c.label,
    bestOf(5)?.label,
    countDown(4).label,
    countDown(2).doubled.left,
  );
  passedThrough();
  console.log(kept, changedBeforeThrow(), next(), next(), closuresInLoop(), head, tail, [...pairs()]);
  const entries: [string, number][] = [];
  for (const entry of new Map([
    ["x", 1],
    ["y", 2],
  ]))
    entries.push(entry);
  for (const [index, [key, value]] of entries.entries()) console.log(index, key, value);
}

report();

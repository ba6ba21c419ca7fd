export class AppError extends Error {
  constructor(message: string) {
    super(message);
  }
}

export class Parser {
  constructor(size: number) {
    if (size > 5) throw new RangeError("too big");
  }

  static make(size: number) {
    return new Parser(size);
  }

  parse(text: string) {
    return JSON.parse(text);
  }

  get size(): number {
    throw new AppError("no size");
  }
}

// An optimiser would merge these calls, and these functions.
export function pick(n: number) {
  if (n === 1) throw new Error("one");
  if (n === 2) throw new Error("two");
  return n;
}

export function first(n: number): number {
  return n > 50 ? first(n - 1) + 1 : pick(n);
}

export function second(n: number): number {
  return n > 50 ? second(n - 1) + 1 : pick(n);
}

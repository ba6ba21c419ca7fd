/** A seeded source of choices, which gives the same sequence in Node and compiled. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed;
  }

  /** 32 random bits: a counter, scrambled by multiplying and shifting. */
  bits(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  }

  below(limit: number): number {
    return this.bits() % limit;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  several<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  text(most: number, pieces: readonly string[]): string {
    return this.several(most, () => this.pick(pieces)).join("");
  }
}

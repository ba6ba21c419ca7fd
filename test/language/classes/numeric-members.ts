class Pair {
  private second = "b";

  get 0(): string {
    return "a";
  }

  get 1(): string {
    return this.second;
  }

  set 1(value: string) {
    this.second = value.toUpperCase();
  }

  2(): string {
    return this[0] + this[1];
  }

  static get 1.5(): number {
    return 3;
  }
}

const pair = new Pair();
pair[1] = "c";
console.log(pair[0], pair[1], pair[2](), Pair[1.5], 1 in pair, 3 in pair, Object.keys(pair));
for (const index of [0, 1] as const) console.log(pair[index]);

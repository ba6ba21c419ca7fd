class Failure extends Error {
  readonly code: number;

  constructor(code: number) {
    super(`code ${code}`);
    Object.setPrototypeOf(this, new.target.prototype);
    this.name = new.target.name;
    this.code = code;
  }
}

class Timeout extends Failure {}

function main(prefix: string): void {
  const seen: string[] = [];
  let count = 0;
  function label(): string {
    return `${prefix}${++count}`;
  }
  class Tracked {
    readonly name = label();

    report(): void {
      seen.push(this.name);
    }
  }
  for (let round = 0; round < 3; round++) new Tracked().report();
  console.log(
    seen,
    count,
    seen.map(() => count),
  );
}

main("t");
console.log(`${new Timeout(7)}`, new Timeout(1) instanceof Failure, new Failure(2).code);

// Discriminated unions and exceptions: spreadsheet recalculation, with cycles and error cells.

enum Op {
  Add,
  Subtract,
  Divide,
}

type Formula =
  | { kind: "literal"; value: number }
  | { kind: "reference"; cell: number }
  | { kind: "arithmetic"; op: Op; left: Formula; right: Formula }
  | { kind: "average"; first: number; last: number }
  | { kind: "ifError"; attempt: Formula; fallback: number };

type Outcome = { status: "stale" } | { status: "busy" } | { status: "ok"; value: number } | Failure;
type Failure = { status: "failed"; code: string };

class CellError extends Error {}

class Sheet {
  private outcomes: Outcome[] = [];

  constructor(readonly formulas: Formula[]) {}

  recalculate(): Outcome[] {
    this.outcomes = this.formulas.map((): Outcome => ({ status: "stale" }));
    for (let cell = 0; cell < this.formulas.length; cell++) this.settle(cell);
    return this.outcomes;
  }

  private settle(cell: number): Outcome {
    if (this.outcomes[cell].status === "stale") {
      this.outcomes[cell] = { status: "busy" };
      try {
        this.outcomes[cell] = { status: "ok", value: this.compute(this.formulas[cell]) % 10000 };
      } catch (error) {
        if (!(error instanceof CellError)) throw error;
        this.outcomes[cell] = { status: "failed", code: error.message };
      }
    }
    return this.outcomes[cell];
  }

  private compute(formula: Formula): number {
    switch (formula.kind) {
      case "literal":
        return formula.value;
      case "reference": {
        const outcome = this.settle(formula.cell);
        if (outcome.status === "ok") return outcome.value;
        throw new CellError(outcome.status === "failed" ? outcome.code : "#CYCLE!");
      }
      case "arithmetic": {
        const left = this.compute(formula.left);
        const right = this.compute(formula.right);
        if (formula.op === Op.Add) return left + right;
        if (formula.op === Op.Subtract) return left - right;
        if (right === 0) throw new CellError("#DIV/0!!");
        return left / right;
      }
      case "average": {
        let sum = 0;
        for (let cell = formula.first; cell <= formula.last; cell++) {
          const outcome = this.settle(cell);
          if (outcome.status === "ok") sum += outcome.value;
        }
        return sum / (formula.last - formula.first + 1);
      }
      case "ifError":
        try {
          return this.compute(formula.attempt);
        } catch {
          return formula.fallback;
        }
    }
  }
}

const CELLS = 2000;
const ROUNDS = 130;
const OPS = [Op.Add, Op.Add, Op.Subtract, Op.Divide];

let seed = 90210;
const pick = (limit: number): number => (seed = (seed * 16807) % 2147483647) % limit;

function makeFormula(cell: number, depth: number): Formula {
  const roll = pick(depth === 0 ? 6 : 20);
  if (cell < 20 || roll < 3) return { kind: "literal", value: pick(120) };
  if (roll < 5) return { kind: "reference", cell: pick(300) === 0 ? cell : pick(cell) };
  if (roll < 6) return { kind: "average", first: cell - 2 - pick(15), last: cell - 1 };
  if (roll < 9) return { kind: "ifError", attempt: makeFormula(cell, depth - 1), fallback: pick(10) };
  const op = OPS[pick(OPS.length)];
  return { kind: "arithmetic", op, left: makeFormula(cell, depth - 1), right: makeFormula(cell, depth - 1) };
}

const sheet = new Sheet(Array.from({ length: CELLS }, (_, cell) => makeFormula(cell, 3)));
let failures = 0;
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (let edit = 0; edit < 50; edit++) {
    const cell = pick(CELLS);
    sheet.formulas[cell] = makeFormula(cell, 3);
  }
  for (const outcome of sheet.recalculate()) {
    if (outcome.status === "ok") total += outcome.value;
    if (outcome.status !== "failed") continue;
    failures++;
    total += outcome.code.length;
  }
}
console.log(`failures ${failures}`);
console.log(`total ${total.toFixed(4)}`);

// Random expressions. They favour the edges of int32, and side effects whose order shows.
import type { Random } from "../programs/random.ts";

/** What code at some point may use, beside what every program declares. */
export interface Scope {
  variables: string[];
  /** Loop counters and constants, which are only read. */
  constants: string[];
  /** Each takes two numbers and returns one. */
  functions: string[];
  /** Variables that hold a `Pair`. */
  pairs: string[];
  /** Each takes a `Pair` and a number, and returns a `Pair`. */
  makers: string[];
}

const SMALL = ["0", "1", "1", "2", "3", "5", "7", "10", "31", "32", "255", "1000", "(-1)", "(-2)", "(-7)"];
const EDGES =
  "46341 65536 1073741824 2147483646 2147483647 2147483648 (-2147483647) (-2147483648) 4294967295 4294967296 94906267 9007199254740991".split(
    " ",
  );
const ODD = ["0.5", "(-1.5)", "(-0)", "(0 / 0)", "Infinity", "1e21"];
const OPERATORS = ["+", "+", "+", "-", "-", "*", "*", "%", "%", "&", "|", "^", "<<", ">>", ">>>"];
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];

export class Expressions {
  /** Half the programs have only whole numbers, since one fraction soon turns every variable into a double. */
  private readonly hasFractions: boolean;
  private readonly edgeRarity: number;

  constructor(private readonly random: Random) {
    this.hasFractions = random.oneIn(2);
    this.edgeRarity = random.pick([2, 5, 30]);
  }

  literal(): string {
    const { random } = this;
    return random.pick(this.hasFractions && random.oneIn(8) ? ODD : random.oneIn(this.edgeRarity) ? EDGES : SMALL);
  }

  place(scope: Scope, depth: number): string {
    const { random } = this;
    if (!random.oneIn(3)) return random.pick(scope.variables);
    if (random.oneIn(4)) return `${random.pick(scope.pairs)}.a`;
    if (depth <= 0 || random.oneIn(2)) return random.pick(["box.a", "box.b", "list[0]"]);
    return `${random.pick(["list", "bytes"])}[${this.number(scope, depth - 1)} & 3]`;
  }

  assignment(scope: Scope, depth: number): string {
    const { random } = this;
    const place = this.place(scope, depth);
    if (random.oneIn(4)) return random.pick([`${place}++`, `${place}--`, `++${place}`, `--${place}`]);
    const operator = random.oneIn(2) ? "" : random.oneIn(8) ? random.pick(["||", "&&"]) : this.operator();
    return `${place} ${operator}= ${this.number(scope, depth)}`;
  }

  number(scope: Scope, depth: number): string {
    const { random } = this;
    if (depth <= 0 || random.oneIn(8)) return this.leaf(scope);
    const operand = (): string => this.number(scope, depth - 1);
    const variable = (): string => random.pick(scope.variables);
    const binary = (): string => `(${operand()} ${this.operator()} ${operand()})`;
    return random.pick([
      ...Array(7).fill(binary),
      () => `(${random.pick(["-", "~", "+"])}${operand()})`,
      () => `(${this.assignment(scope, depth - 1)})`,
      () => `(${this.condition(scope, depth - 1)} ? ${operand()} : ${operand()})`,
      () => `(${variable()} ${random.pick(["&&", "||"])} ${operand()})`,
      () => `(note(${operand()}), ${operand()})`,
      () => `${random.pick([...scope.functions, "Math.imul"])}(${operand()}, ${operand()})`,
      () => `Math.${random.pick(["min", "max"])}(${operand()}, ${operand()})`,
      () => `Math.${random.pick(["abs", "sign", "clz32"])}(${operand()})`,
      () => `Math.${random.pick(["floor", "ceil", "trunc", "round"])}(${operand()} / ${operand()})`,
      () => `((${operand()} / ${operand()}) | 0)`,
      () => `(${random.pick(["maybe", `list[${operand()}]`])} ?? ${operand()})`,
      () => `(${random.pick(["list", "bytes"])}[${operand()}] ${random.pick(["|", "+", ">>>"])} ${operand()})`,
      () => `(text.charCodeAt(${operand()}) | 0)`,
      () => `Math.${random.pick(["floor", "trunc"])}(${operand()} / ((${operand()} & 15) + 1))`,
      () => `${this.pair(scope, depth - 1)}.${random.pick(["a", "b"])}`,
      () => `[${operand()}, ${operand()}][${operand()} & 1]`,
      () => `(table.get(${operand()}) ?? table.size)`,
      () => {
        const test = `typeof held === "number" && held ${random.pick(COMPARISONS)} (${this.literal()} as number)`;
        return `((held: number | string): number => (${test} ? held : 0))(mixed)`;
      },
    ])();
  }

  /** Most of these objects could live on the stack, and the rest nearly could. */
  pair(scope: Scope, depth: number): string {
    const { random } = this;
    const number = (): string => this.number(scope, depth - 1);
    const fresh = (): string => `new Pair(${number()}, ${number()})`;
    if (depth <= 0) return random.oneIn(3) ? fresh() : random.pick(scope.pairs);
    const inner = (): string => this.pair(scope, depth - 1);
    return random.pick([
      fresh,
      fresh,
      inner,
      () => `${inner()}.plus(${number()})`,
      () => `${inner()}.swapped`,
      () => `${inner()}.larger(${inner()})`,
      () => `${random.pick(scope.makers)}(${inner()}, ${number()})`,
      () => `${random.pick(scope.makers)}(${inner()}, ${number()})`,
      () => `(${this.condition(scope, 0)} ? ${inner()} : ${inner()})`,
      () => `(${random.pick(scope.pairs)} = ${inner()})`,
      () => `((held: Pair) => (): Pair => held${random.pick(["", ".swapped"])})(${inner()})()`,
    ])();
  }

  condition(scope: Scope, depth: number): string {
    const { random } = this;
    const inner = (): string => this.condition(scope, depth - 1);
    if (depth > 0 && random.oneIn(4)) return `(${inner()} ${random.pick(["&&", "||"])} ${inner()})`;
    if (depth > 0 && random.oneIn(8)) return `!${inner()}`;
    if (random.oneIn(10)) return random.pick([...scope.variables, "(maybe === undefined)"]);
    if (random.oneIn(20)) return `(${this.pair(scope, depth)} === ${this.pair(scope, 0)})`;
    if (random.oneIn(20)) return `((mixed as unknown) === ${this.number(scope, depth)})`;
    // The cast stops TypeScript from refusing a comparison of different literals.
    const left = this.number(scope, random.oneIn(2) ? 0 : depth);
    return `((${left} as number) ${random.pick(COMPARISONS)} ${this.number(scope, depth - 1)})`;
  }

  private operator(): string {
    return this.hasFractions && this.random.oneIn(8) ? "/" : this.random.pick(OPERATORS);
  }

  private leaf(scope: Scope): string {
    const { random } = this;
    if (random.oneIn(3)) return this.literal();
    return random.oneIn(3) ? random.pick([...scope.constants, "list.length"]) : this.place(scope, 0);
  }
}

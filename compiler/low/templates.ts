// Code with its operands left open, so that pieces which differ only in those can become one routine.
import { memoize } from "../memoize.ts";
import { cast, expression } from "./build.ts";
import type { Code, Expression, Node, Routine, Statement } from "./nodes.ts";
import { type Identity, isStatement, rewrite } from "./trees.ts";

/** Says whether a part of a node is an operand. */
export type IsOperand = (part: Expression, parent: Node, position: number) => boolean;

const ALLOCATIONS = new Set<unknown>(["TS_NEW", "TS_COMPACT_NEW", "TS_NEW_ARRAY", "TS_COMPACT_NEW_ARRAY"]);
const SMALL_VALUES = new Set<unknown>(["TS_UNDEFINED", "TS_NULL", "TS_FALSE", "TS_TRUE"]);

/** A constant that fits a register, in a place where C does not need to know it. */
export const isOpenConstant: IsOperand = (part, parent, position) => {
  if (parent.kind === "table") return false;
  if (part.kind === "literal" || part.kind === "text" || part.subject === "TS_SITE") return true;
  if (part.kind === "unary") return part.parts[0].kind === "static";
  const isSmall =
    part.kind === "number"
      ? part.type === "i32" || part.type === "bool"
      : part.kind === "name" && SMALL_VALUES.has(part.subject);
  if (!isSmall) return false;
  if (parent.kind !== "call") return parent.kind === "invoke" || parent.kind === "indirect" || parent.kind === "assign";
  return parent.subject === "ts_box_i32" || (position === 0 && ALLOCATIONS.has(parent.subject));
};

export const parametersOf = ({ parameters }: Routine): Expression[] =>
  parameters.map(({ parts }) => parts[0] as Expression);

/** Makes each call one through an address. */
export function withIndirectCalls(code: Code): Statement[] {
  const open = (node: Expression): Expression | undefined => {
    if (node.kind !== "invoke" || node.type === "code") return undefined;
    const args = rewrite(node.parts, open);
    const typed = parametersOf(node.subject).map(({ type }, at) =>
      args[at].type === type ? args[at] : cast(type, args[at]),
    );
    return expression("indirect", undefined, node.type, [expression("invoke", node.subject, "code"), ...typed]);
  };
  return rewrite(code, open);
}

/** Numbers the shapes of code. */
export class Shapes {
  private readonly numbers = new Map<unknown, number>();
  private readonly constants = new Map<string, Expression>();
  private readonly representative: (routine: Routine) => Routine;

  constructor(representative: (routine: Routine) => Routine) {
    this.representative = representative;
  }

  numberOf(thing: unknown): number {
    return memoize(this.numbers, Object.is(thing, -0) ? "minus zero" : thing, () => this.numbers.size);
  }

  /** The same node for all constants that are equal. */
  constant(operand: Expression): Expression {
    const shape = this.of(operand, () => false, []);
    return memoize(this.constants, shape, () => operand);
  }

  /** Adds the node's operands to the list, in order. */
  of(node: Node, isOperand: IsOperand, operands: Expression[], identify: Identity = ({ subject }) => subject): string {
    const subject = node.kind === "invoke" ? this.representative(node.subject) : identify(node);
    let shape = `${this.numberOf(node.kind)} ${this.numberOf(subject)}${isStatement(node) ? "" : node.type}(`;
    (node.parts as Node[]).forEach((part, position) => {
      if (isStatement(part) || !isOperand(part, node, position)) shape += this.of(part, isOperand, operands, identify);
      else {
        operands.push(part);
        shape += `${part.type},`;
      }
    });
    return `${shape})`;
  }
}

/** A copy of the code in which each operand is replaced, in order. */
export function filledIn<T extends Node>(nodes: readonly T[], isOperand: IsOperand, operands: Expression[]): T[] {
  let next = 0;
  const copy = (node: Node): Node => {
    if (node.parts.length === 0) return node;
    const parts = (node.parts as Node[]).map((part, position) =>
      !isStatement(part) && isOperand(part, node, position) ? operands[next++] : copy(part),
    );
    return { ...node, parts } as Node;
  };
  return nodes.map(copy) as T[];
}

/**
 * Takes a row of operands for each piece of code. For each column it gives the first column that always equals it, or
 * undefined if it holds one constant throughout.
 */
export function sourcesOf(rows: Expression[][], isConstant: (operand: Expression) => boolean): (number | undefined)[] {
  const [first] = rows;
  return first.map((operand, column) => {
    if (isConstant(operand) && rows.every((row) => row[column] === operand)) return undefined;
    return first.findIndex((_, other) => other === column || rows.every((row) => row[other] === row[column]));
  });
}

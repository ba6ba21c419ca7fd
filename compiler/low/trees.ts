// Walking, comparing and rewriting the low-level IR. Positions and notes are no part of a node's meaning.
import type { Site } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import type { Code, CType, Expression, Node, Statement } from "./nodes.ts";

type Nodes = readonly Node[];
type OfKind<Kind, Of = Node> = Of extends { kind: infer Kinds } ? (Kind extends Kinds ? Of : never) : never;

export const isStatement = (node: Node): node is Statement => "site" in node;

/** Visits each node before its parts. */
export function walk(nodes: Nodes, visit: (node: Node) => void): void {
  for (const node of nodes) {
    visit(node);
    if (node.parts.length > 0) walk(node.parts, visit);
  }
}

/** In the order in which they stand, with repeats. */
export function findAll<Kind extends Node["kind"]>(
  nodes: Nodes,
  kind: Kind,
  found: OfKind<Kind>[] = [],
): OfKind<Kind>[] {
  for (const node of nodes) {
    if (node.kind === kind) found.push(node as OfKind<Kind>);
    if (node.parts.length > 0) findAll(node.parts, kind, found);
  }
  return found;
}

/** The number of nodes, as a measure of size. */
export function weightOf(nodes: Nodes): number {
  let weight = nodes.length;
  for (const node of nodes) weight += weightOf(node.parts);
  return weight;
}

/** The statements from the first label that a jump goes back to, to the last such jump. */
export function loopsIn(statements: Code): Code {
  const labels = new Map<string, number>();
  let [start, end] = [statements.length, 0];
  statements.forEach((statement, position) => {
    if (statement.kind === "label") labels.set(statement.subject, position);
    for (const { subject } of findAll([statement], "goto")) {
      const target = labels.get(subject);
      if (target !== undefined) [start, end] = [Math.min(start, target), position + 1];
    }
  });
  return statements.slice(start, end);
}

/** Whether some statements set up an exception handler. */
export function catches({ statements }: { statements: Code }): boolean {
  return findAll(statements, "call").some(({ subject }) => subject === "TS_SETJMP");
}

/** Gives a position to the statements that have none yet. */
export function locate<T extends Nodes>(nodes: T, site: Site): T {
  for (const node of nodes) {
    if (!isStatement(node) || node.site) continue;
    node.site = site;
    locate(node.parts, site);
  }
  return nodes;
}

/** A copy in which some expressions are replaced. */
export function rewrite<T extends Node>(
  nodes: readonly T[],
  replace: (old: Expression) => Expression | undefined,
): T[] {
  return nodes.map(
    (node) =>
      ((!isStatement(node) && replace(node)) ||
        (node.parts.length === 0 ? node : { ...node, parts: rewrite<Node>(node.parts, replace) })) as T,
  );
}

/** What tells a node from others of its kind. */
export type Identity = (node: Node) => unknown;

const bySubject: Identity = ({ subject }) => subject;
const typeOf = (node: Node): CType | undefined => (node as Expression).type;

export function areSame(first: Nodes, second: Nodes, identify = bySubject): boolean {
  if (first === second) return true;
  if (first.length !== second.length) return false;
  return first.every((node, position) => {
    const other = second[position];
    return (
      node.kind === other.kind &&
      typeOf(node) === typeOf(other) &&
      Object.is(identify(node), identify(other)) &&
      areSame(node.parts, other.parts, identify)
    );
  });
}

export const isSame = (first: Node, second: Node): boolean => first === second || areSame([first], [second]);

/** Sorts items into groups with the same code, in order of first appearance. Only equal hashes are compared. */
export function groupBySameCode<T>(items: T[], codeOf: (item: T) => Nodes, identify = bySubject): T[][] {
  if (items.length === 1) return [items];
  const numbers = new Map<unknown, number>();
  const nextNumber = (): number => numbers.size;
  const candidates = new Map<number, { code: Nodes; members: T[] }[]>();
  const groups: T[][] = [];
  for (const item of items) {
    const code = codeOf(item);
    let hash = 0;
    walk(code, (node) => {
      hash =
        Math.imul(hash ^ memoize(numbers, identify(node) ?? node.kind, nextNumber), 0x01000193) + node.parts.length;
    });
    const alike = memoize(candidates, hash, () => []);
    const match = alike.find((candidate) => areSame(candidate.code, code, identify));
    if (match) {
      match.members.push(item);
    } else {
      groups.push([item]);
      alike.push({ code, members: groups[groups.length - 1] });
    }
  }
  return groups;
}

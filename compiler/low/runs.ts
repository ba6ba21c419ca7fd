// Finds the runs of statements that cold routines repeat, but for their variables and constants.
//
// Groups of like runs grow a statement at a time. A run is whole: it holds every jump to each of its labels, the label
// of each of its jumps, and every assignment to each variable that it assigns. It leaves at most one for later code.
import { memoize } from "../memoize.ts";
import { costOf } from "./costs.ts";
import type { Expression, Node, Routine, Statement } from "./nodes.ts";
import { type IsOperand, isOpenConstant, type Shapes } from "./templates.ts";
import { walk } from "./trees.ts";

const LONGEST_RUN = 24;
/** In instructions. No call is smaller. */
const MIN_COST = 3;

const HANDLER_CALLS = new Set<unknown>(["TS_SETJMP", "TS_PUSH_HANDLER", "TS_POP_HANDLER"]);
/** The C compiler must see that control ends here. */
const ENDING = /^ts_(throw|fail(_\w+)?|unreachable)$/;

type Span = [first: number, last: number];

interface Owner {
  routine: Routine;
  isVariable: (operand: Expression) => boolean;
  isOperand: IsOperand;
  items: Item[];
  /** Those of all its statements, end to end. */
  operands: Expression[];
  /** The positions of the first and last statements that name each variable. */
  mentions: Map<Expression, Span>;
}

export interface Item {
  owner: Owner;
  statement: Statement;
  position: number;
  /** Undefined if it cannot move. */
  shape: number | undefined;
  /** Where its operands start among its routine's. */
  offset: number;
  /** For each operand, how many operands ago the same one was named, or 0. Runs with equal gaps use theirs alike. */
  gaps: number[];
  assigned: Expression[];
  /** The statements that must move with it. */
  span: Span;
  cost: number;
  /** In the user's code, if a stack trace may show it. One call stands for a run, so a run has only one such line. */
  line: number | undefined;
}

export interface Candidate {
  /** The first statement of each run. */
  starts: Item[];
  length: number;
  cost: number;
  /** The column of the variable that later code reads, or -1. */
  result: number;
}

/** A variable that is assigned, or a label. */
type Tie = Expression | string;

function survey(
  statement: Statement,
  temporaries: Set<Expression>,
): { ties: Tie[]; canMove: boolean; isShown: boolean } {
  const ties: Tie[] = [];
  const declared = new Set<unknown>();
  let canMove = !(
    statement.kind === "evaluate" &&
    statement.parts[0].kind === "call" &&
    ENDING.test(statement.parts[0].subject)
  );
  let isShown = false;
  walk([statement], (node) => {
    isShown ||=
      node.kind === "invoke" || node.kind === "indirect" || node.kind === "native" || node.subject === "TS_SITE";
    if (node.kind === "return" || (node.kind === "call" && HANDLER_CALLS.has(node.subject))) canMove = false;
    else if (node.kind === "label" || node.kind === "goto") ties.push(node.subject);
    else if (node.kind === "declare") declared.add(node.parts[0].subject);
    else if (node.kind === "assign") {
      const [target] = node.parts;
      if (temporaries.has(target)) ties.push(target);
      else if (target.kind === "variable" || (target.kind === "name" && !declared.has(target.subject))) canMove = false;
    }
  });
  return { ties, canMove, isShown };
}

function widenSpan<Key>(spans: Map<Key, Span>, key: Key, position: number): void {
  memoize(spans, key, (): Span => [position, position])[1] = position;
}

export function itemsOf(routine: Routine, shapes: Shapes): Item[] {
  const { statements, temporaries = new Set() } = routine;
  const isVariable = (operand: Expression): boolean => operand.kind === "variable" || temporaries.has(operand);
  const isOperand: IsOperand = (part, parent, position) => isVariable(part) || isOpenConstant(part, parent, position);
  const owner: Owner = { routine, isVariable, isOperand, items: [], operands: [], mentions: new Map() };
  const surveys = statements.map((statement) => survey(statement, temporaries));
  const spans = new Map<Tie, Span>();
  for (const [position, { ties }] of surveys.entries()) for (const tie of ties) widenSpan(spans, tie, position);
  const labels = new Map(statements.flatMap(({ kind, subject }, at) => (kind === "label" ? [[subject, at]] : [])));
  const lastNamed = new Map<Expression, number>();
  const addOperand = (part: Expression, position: number): number => {
    const operand = isVariable(part) ? part : shapes.constant(part);
    if (isVariable(part)) widenSpan(owner.mentions, part, position);
    const at = owner.operands.push(operand) - 1;
    // A number that happens to equal another has nothing to do with it.
    if (operand.kind === "number" || operand.kind === "name") return 0;
    const gap = at - (lastNamed.get(operand) ?? at);
    lastNamed.set(operand, at);
    return gap;
  };

  owner.items = statements.map((statement, position) => {
    const { ties, canMove, isShown } = surveys[position];
    const distanceOf = ({ kind, subject }: Node): unknown =>
      kind === "label" || kind === "goto" ? (labels.get(subject) as number) - position : subject;
    const operands: Expression[] = [];
    const shape = shapes.of(statement, isOperand, operands, distanceOf);
    const ends = ties.flatMap((tie) => spans.get(tie) ?? []);
    const { site } = statement;
    return {
      owner,
      statement,
      position,
      shape: canMove ? shapes.numberOf(shape) : undefined,
      offset: owner.operands.length,
      gaps: operands.map((operand) => addOperand(operand, position)),
      assigned: ties.filter((tie) => typeof tie !== "string"),
      span: [Math.min(position, ...ends), Math.max(position, ...ends)],
      cost: costOf([statement]),
      line: isShown && site && !site.source.isLibrary ? site.source.locate(site.start).line : undefined,
    };
  });
  return owner.items;
}

export const runFrom = ({ owner, position }: Item, length: number): Item[] =>
  owner.items.slice(position, position + length);

export const operandsOf = ({ owner, position, offset }: Item, length: number): Expression[] =>
  owner.operands.slice(offset, owner.items[position + length]?.offset);

/** The variables that a run assigns, by their first columns. */
export function ownColumnsOf(start: Item, length: number): number[] {
  const operands = operandsOf(start, length);
  const variables = new Set(runFrom(start, length).flatMap(({ assigned }) => assigned));
  return [...variables].map((variable) => operands.indexOf(variable));
}

/** The column of the one variable that other code reads, or -1. Undefined if the run cannot be moved as it is. */
function resultOf({ owner, position, offset }: Item, length: number, own: number[]): number | undefined {
  const end = position + length;
  for (let at = position; at < end; at++) if (owner.items[at].span[1] >= end) return undefined;
  const results = own.filter((column) => {
    const mentions = owner.mentions.get(owner.operands[offset + column]);
    return mentions !== undefined && (mentions[0] < position || mentions[1] >= end);
  });
  return results.length < 2 ? (results[0] ?? -1) : undefined;
}

/** Describes the statement that would make a run longer, if it may. */
function nextKeyOf({ owner: { items }, position, offset }: Item, length: number): string | undefined {
  const next = items[position + length];
  if (next?.shape === undefined || next.span[0] < position || next.span[1] >= position + LONGEST_RUN) return undefined;
  for (let at = position; next.line && at < next.position; at++)
    if (items[at].line && items[at].line !== next.line) return undefined;
  let key = `${next.shape}`;
  for (let at = 0; at < next.gaps.length; at++) {
    const gap = next.gaps[at];
    if (gap > 0 && next.offset + at - gap >= offset) key += ` ${at}:${gap}`;
  }
  return key;
}

function groupBy<Key>(starts: Item[], keyOf: (start: Item) => Key | undefined): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const start of starts) {
    const key = keyOf(start);
    if (key !== undefined) memoize(groups, key, (): Item[] => []).push(start);
  }
  return [...groups].filter(([, group]) => group.length > 1);
}

function grow(group: Item[], shorter: number, shorterCost: number, found: Candidate[]): void {
  const length = shorter + 1;
  for (const [, alike] of groupBy(group, (start) => nextKeyOf(start, shorter))) {
    const [first] = alike;
    const cost = shorterCost + first.owner.items[first.position + shorter].cost;
    grow(alike, length, cost, found);
    if (cost < MIN_COST) continue;
    const own = ownColumnsOf(first, length);
    for (const [result, starts] of groupBy(alike, (start) => resultOf(start, length, own)))
      found.push({ starts, length, cost, result });
  }
}

export function findCandidates(all: Item[]): Candidate[] {
  const found: Candidate[] = [];
  grow(all, 0, 0, found);
  return found;
}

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
const ENDINGS = new Set<unknown>(["ts_throw", "ts_fail", "ts_fail_cast", "ts_fail_access", "ts_unreachable"]);

/** A routine's variables, with how often each is named. */
interface Owner {
  routine: Routine;
  isVariable: (operand: Expression) => boolean;
  isOperand: IsOperand;
  mentions: Map<Expression, number>;
}

export interface Item {
  owner: Owner;
  statement: Statement;
  position: number;
  /** Undefined if it cannot move. */
  shape: number | undefined;
  operands: Expression[];
  assigned: Expression[];
  /** The positions of the first and last statements that must move with it. */
  span: [number, number];
  cost: number;
  /** In the user's code, if a stack trace may show it. One call stands for a run, so a run has only one such line. */
  line: number | undefined;
}

export interface Run {
  items: Item[];
  /** Its place among the items of all routines. */
  start: number;
  operands: Expression[];
  cost: number;
  /** The position of the last statement that it needs. */
  reach: number;
}

export interface Candidate {
  runs: Run[];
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
  let canMove = !(statement.kind === "evaluate" && ENDINGS.has(statement.parts[0].subject));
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

export function itemsOf(routine: Routine, shapes: Shapes): Item[] {
  const { statements, temporaries = new Set() } = routine;
  const isVariable = (operand: Expression): boolean => operand.kind === "variable" || temporaries.has(operand);
  const isOperand: IsOperand = (part, parent, position) => isVariable(part) || isOpenConstant(part, parent, position);
  const owner: Owner = { routine, isVariable, isOperand, mentions: new Map() };
  const surveys = statements.map((statement) => survey(statement, temporaries));
  const spans = new Map<Tie, [number, number]>();
  for (const [position, { ties }] of surveys.entries())
    for (const tie of ties) memoize(spans, tie, (): [number, number] => [position, position])[1] = position;
  const labels = new Map(statements.flatMap(({ kind, subject }, at) => (kind === "label" ? [[subject, at]] : [])));

  return statements.map((statement, position) => {
    const { ties, canMove, isShown } = surveys[position];
    const distanceOf = ({ kind, subject }: Node): unknown =>
      kind === "label" || kind === "goto" ? (labels.get(subject) as number) - position : subject;
    const operands: Expression[] = [];
    const shape = shapes.of(statement, isOperand, operands, distanceOf);
    for (const [at, operand] of operands.entries()) {
      if (isVariable(operand)) owner.mentions.set(operand, (owner.mentions.get(operand) ?? 0) + 1);
      else operands[at] = shapes.constant(operand);
    }
    const ends = ties.flatMap((tie) => spans.get(tie) ?? []);
    const { site } = statement;
    return {
      owner,
      statement,
      position,
      shape: canMove ? shapes.numberOf(shape) : undefined,
      operands,
      assigned: ties.filter((tie) => typeof tie !== "string"),
      span: [Math.min(position, ...ends), Math.max(position, ...ends)],
      cost: costOf([statement]),
      line: isShown && site && !site.source.isLibrary ? site.source.locate(site.start).line : undefined,
    };
  });
}

/** The variables that a run assigns, by their first columns. */
export function ownColumnsOf({ items, operands }: Run): number[] {
  return [...new Set(items.flatMap(({ assigned }) => assigned))].map((variable) => operands.indexOf(variable));
}

function resultsOf(run: Run, own: number[]): number[] {
  const { operands, items } = run;
  const isReadLater = (variable: Expression): boolean =>
    operands.filter((operand) => operand === variable).length < (items[0].owner.mentions.get(variable) as number);
  return own.filter((column) => isReadLater(operands[column]));
}

function extended(all: Item[], { items, start, operands, cost, reach }: Run): Run | undefined {
  const [first, next] = [all[start], all[start + items.length]];
  if (next?.shape === undefined || next.owner !== first.owner) return undefined;
  if (next.span[0] < first.position || next.span[1] >= first.position + LONGEST_RUN) return undefined;
  if (next.line && items.some(({ line }) => line && line !== next.line)) return undefined;
  return {
    items: [...items, next],
    start,
    operands: operands.concat(next.operands),
    cost: cost + next.cost,
    reach: Math.max(reach, next.span[1]),
  };
}

function grow(all: Item[], group: Run[], found: Candidate[]): void {
  const groups = new Map<string, Run[]>();
  for (const shorter of group) {
    const run = extended(all, shorter);
    if (!run) continue;
    const { shape, operands } = run.items[shorter.items.length];
    // A number that happens to equal another has nothing to do with it.
    const repeats = operands.map((each) =>
      each.kind === "number" || each.kind === "name" ? -1 : run.operands.indexOf(each),
    );
    memoize(groups, `${shape} ${repeats}`, (): Run[] => []).push(run);
  }
  for (const runs of groups.values()) {
    if (runs.length < 2) continue;
    grow(all, runs, found);
    if (runs[0].cost < MIN_COST) continue;
    const own = ownColumnsOf(runs[0]);
    const byResult = new Map<number, Run[]>();
    for (const run of runs) {
      if (run.reach > run.items[run.items.length - 1].position) continue;
      const results = resultsOf(run, own);
      if (results.length < 2) memoize(byResult, results[0] ?? -1, (): Run[] => []).push(run);
    }
    for (const [result, alike] of byResult) if (alike.length > 1) found.push({ runs: alike, result });
  }
}

export function findCandidates(all: Item[]): Candidate[] {
  const found: Candidate[] = [];
  grow(
    all,
    all.map((_, start) => ({ items: [], start, operands: [], cost: 0, reach: 0 })),
    found,
  );
  return found;
}

// Moves the runs of statements that cold routines repeat into routines of their own.
//
// Two runs are alike if they differ only in their variables and constants, which become parameters. That finds what a
// pass over machine code cannot: each access to a dynamic object, say, has its own registers and its own key. A run has
// no jumps, and leaves at most one variable for later code. Groups of like runs grow a statement at a time, and those
// that save the largest share of their size are taken first.
import { memoize } from "../memoize.ts";
import { assign, callRoutine, declare, evaluate, expression, leave, number, sequence } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import { costOf, costOfCall, wordsOf } from "./costs.ts";
import type { Code, Expression, Node, Routine, Statement } from "./nodes.ts";
import { filledIn, type IsOperand, isOpenConstant, Shapes, sourcesOf } from "./templates.ts";
import { findAll, isStatement, locate, walk } from "./trees.ts";

const LONGEST_RUN = 16;
const ARGUMENT_REGISTERS = 8;
/** In instructions, as is the next. */
const ROUTINE_COST = 8;
/** A call also makes its caller save what it holds in scratch registers. */
const CALL_PENALTY = 1;

const IMMOVABLE_KINDS = new Set<Node["kind"]>(["label", "goto", "return"]);
const IMMOVABLE_CALLS = new Set<unknown>(["TS_SETJMP", "TS_PUSH_HANDLER", "TS_POP_HANDLER"]);
/** The C compiler must see that control ends here. */
const ENDINGS = new Set<unknown>(["ts_throw", "ts_fail", "ts_fail_cast", "ts_fail_access", "ts_unreachable"]);

/** A routine's variables, with how often each is named. */
interface Owner {
  routine: Routine;
  isVariable: (operand: Expression) => boolean;
  isOperand: IsOperand;
  mentions: Map<Expression, number>;
}

interface Item {
  owner: Owner;
  statement: Statement;
  /** Undefined if it cannot move. */
  shape: number | undefined;
  operands: Expression[];
  assigned: Expression[];
  cost: number;
  /** In the user's code, if a stack trace may show it. One call stands for a run, so a run has only one such line. */
  line: number | undefined;
  isTaken?: boolean;
  replacement?: Code;
}

interface Run {
  items: Item[];
  start: number;
  operands: Expression[];
}

interface Candidate {
  runs: Run[];
  /** The column of the variable that later code reads, or -1. */
  result: number;
}

function itemsOf(routine: Routine, shapes: Shapes): Item[] {
  const { temporaries } = routine;
  const isVariable = (operand: Expression): boolean => operand.kind === "variable" || !!temporaries?.has(operand);
  const isOperand: IsOperand = (part, parent, position) => isVariable(part) || isOpenConstant(part, parent, position);
  const owner: Owner = { routine, isVariable, isOperand, mentions: new Map() };
  return routine.statements.map((statement) => {
    const [operands, assigned]: Expression[][] = [[], []];
    const { site } = statement;
    let isShown = false;
    let canMove = !(statement.kind === "evaluate" && ENDINGS.has(statement.parts[0].subject));
    walk([statement], (node) => {
      if (IMMOVABLE_KINDS.has(node.kind) || (node.kind === "call" && IMMOVABLE_CALLS.has(node.subject)))
        canMove = false;
      isShown ||= node.kind === "invoke" || node.kind === "native" || node.subject === "TS_SITE";
      if (node.kind !== "assign") return;
      const [target] = node.parts;
      if (temporaries?.has(target)) assigned.push(target);
      else if (target.kind === "variable" || (target.kind === "name" && node === statement)) canMove = false;
    });
    const shape = shapes.of(statement, isOperand, operands);
    for (const [at, operand] of operands.entries()) {
      if (isVariable(operand)) owner.mentions.set(operand, (owner.mentions.get(operand) ?? 0) + 1);
      else operands[at] = shapes.constant(operand);
    }
    return {
      owner,
      statement,
      shape: canMove ? shapes.numberOf(shape) : undefined,
      operands,
      assigned,
      cost: canMove ? costOf([statement]) : 0,
      line: isShown && site && !site.source.isLibrary ? site.source.locate(site.start).line : undefined,
    };
  });
}

const costOfRun = ({ items }: Run): number => items.reduce((sum, item) => sum + item.cost, 0);

/** The variables that a run assigns, by their first columns. */
function ownColumnsOf({ items, operands }: Run): number[] {
  return [...new Set(items.flatMap(({ assigned }) => assigned))].map((variable) => operands.indexOf(variable));
}

function resultsOf(run: Run, own: number[]): number[] {
  const { operands, items } = run;
  const isReadLater = (variable: Expression): boolean =>
    operands.filter((operand) => operand === variable).length < (items[0].owner.mentions.get(variable) as number);
  return own.filter((column) => isReadLater(operands[column]));
}

function planOf({ runs }: Candidate): { sources: (number | undefined)[]; own: number[]; inputs: number[] } {
  const [first] = runs;
  const own = ownColumnsOf(first);
  const sources = sourcesOf(
    runs.map(({ operands }) => operands),
    (operand) => !first.items[0].owner.isVariable(operand),
  );
  return { sources, own, inputs: [...sources.keys()].filter((at) => sources[at] === at && !own.includes(at)) };
}

/** The percentage of its runs' size that a candidate saves. */
function worthOf(candidate: Candidate): number {
  const { runs, result } = candidate;
  if (runs.length < 2) return 0;
  const [{ operands }] = runs;
  const cost = costOfRun(runs[0]);
  const args = planOf(candidate).inputs.map((column) => operands[column]);
  const words = args.reduce((sum, { type }) => sum + wordsOf(type), 0);
  if (words > ARGUMENT_REGISTERS) return 0;
  const call = words + costOfCall([], operands[result]?.type ?? "void") + CALL_PENALTY;
  const saving = runs.length * (cost - call) - cost - ROUTINE_COST;
  return Math.max(0, Math.ceil((100 * saving) / (runs.length * cost)));
}

function findCandidates(all: Item[], group: Run[], found: Candidate[]): void {
  const groups = new Map<string, Run[]>();
  for (const { items, start, operands: before } of group) {
    const next = all[start + items.length];
    if (next?.shape === undefined || next.owner !== all[start].owner) continue;
    if (next.line && items.some(({ line }) => line && line !== next.line)) continue;
    const operands = before.concat(next.operands);
    // A number that happens to equal another has nothing to do with it.
    const repeats = next.operands.map((operand) =>
      operand.kind === "number" || operand.kind === "name" ? -1 : operands.indexOf(operand),
    );
    memoize(
      groups,
      `${next.shape} ${repeats} ${next.assigned.map((each) => operands.indexOf(each))}`,
      (): Run[] => [],
    ).push({ items: [...items, next], start, operands });
  }
  for (const runs of groups.values()) {
    if (runs.length < 2) continue;
    if (runs[0].items.length < LONGEST_RUN) findCandidates(all, runs, found);
    if (costOfRun(runs[0]) <= 1 + CALL_PENALTY) continue;
    const own = ownColumnsOf(runs[0]);
    const byResult = new Map<number, Run[]>();
    for (const run of runs) {
      const results = resultsOf(run, own);
      if (results.length < 2) memoize(byResult, results[0] ?? -1, (): Run[] => []).push(run);
    }
    for (const [result, alike] of byResult) if (alike.length > 1) found.push({ runs: alike, result });
  }
}

/** One that has lost runs to others is put back at its new worth. */
function choose(candidates: Candidate[]): Candidate[] {
  const byWorth = new Map<number, Candidate[]>();
  const put = (candidate: Candidate): number => memoize(byWorth, worthOf(candidate), () => []).push(candidate);
  const chosen: Candidate[] = [];
  candidates.forEach(put);
  for (let worth = 100; worth > 0; worth--) {
    for (const candidate of byWorth.get(worth) ?? []) {
      let free = 0;
      candidate.runs = candidate.runs.filter(({ items, start }) => {
        if (start < free || items.some(({ isTaken }) => isTaken)) return false;
        free = start + items.length;
        return true;
      });
      if (worthOf(candidate) < worth) put(candidate);
      else {
        for (const { items } of candidate.runs) for (const item of items) item.isTaken = true;
        chosen.push(candidate);
      }
    }
  }
  return chosen;
}

/** Makes the routine, and a call of it for each run. It serves many positions, and so has none. */
function extract(candidate: Candidate, name: string): void {
  const { runs, result } = candidate;
  const { sources, own, inputs } = planOf(candidate);
  const [{ items, operands }] = runs;
  const variables = operands.map(({ type }, column) => expression("variable", `v${column}`, type));
  const body = filledIn(
    items.map(({ statement }) => statement),
    items[0].owner.isOperand,
    sources.map((source, column) => (source === undefined ? operands[column] : variables[source])),
  );
  const unplaced = (node: Node): Node =>
    isStatement(node) ? ({ ...node, site: undefined, parts: node.parts.map(unplaced) } as Node) : node;
  const routine: Routine = {
    name,
    site: undefined,
    isHot: false,
    isShared: true,
    result: operands[result]?.type ?? "void",
    parameters: inputs.flatMap((column) => declare(variables[column])),
    declarations: own.flatMap((column) => declare(variables[column], number(0, variables[column].type))),
    statements: sequence(body.map(unplaced) as Statement[], result >= 0 && leave(variables[result])),
  };
  for (const run of runs) {
    const call = callRoutine(routine, ...inputs.map((column) => run.operands[column]));
    const code = result < 0 ? evaluate(call) : assign(run.operands[result], call);
    const { site } = (run.items.find(({ line }) => line) ?? run.items[0]).statement;
    for (const item of run.items) item.replacement = [];
    run.items[0].replacement = site ? locate(code, site) : code;
  }
}

export function shareStatements(graph: CallGraph): void {
  const shapes = new Shapes((routine) => graph.representative(routine));
  const lists = graph.routines.filter(({ isHot }) => !isHot).map((routine) => itemsOf(routine, shapes));
  const all = lists.flat();
  const candidates: Candidate[] = [];
  findCandidates(
    all,
    all.map((_, start) => ({ items: [], start, operands: [] })),
    candidates,
  );
  for (const [position, candidate] of choose(candidates).entries()) extract(candidate, `shared_${position}`);
  for (const items of lists.filter((list) => list.some(({ isTaken }) => isTaken))) {
    const { routine } = items[0].owner;
    routine.statements = items.flatMap(({ replacement, statement }) => replacement ?? statement);
    const used = new Set<Node>(findAll(routine.statements, "variable"));
    routine.declarations = routine.declarations.filter(
      ({ kind, parts }) => kind !== "declare" || parts[0].kind !== "variable" || used.has(parts[0]),
    );
  }
  graph.update();
}

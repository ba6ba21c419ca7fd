// Moves the runs of statements that cold routines repeat into routines of their own.
//
// The variables and constants in which they differ become parameters. That finds what a pass over machine code cannot:
// each access to a dynamic object, say, has its own registers and its own key. The runs that save the largest share of
// their size are taken first.
import { memoize } from "../memoize.ts";
import { assign, callRoutine, declare, evaluate, expression, leave, number, sequence } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import { costOfCall, wordsOf } from "./costs.ts";
import type { Code, Expression, Node, Routine, Statement } from "./nodes.ts";
import { type Candidate, findCandidates, type Item, itemsOf, operandsOf, ownColumnsOf, runFrom } from "./runs.ts";
import { filledIn, Shapes, sourcesOf } from "./templates.ts";
import { findAll, isStatement, locate } from "./trees.ts";

/** The second finds the runs that hold calls of the first's routines, and those within them. */
const ROUNDS = 2;
const ARGUMENT_REGISTERS = 8;
/** In instructions, as is the next. */
const ROUTINE_COST = 8;
/** A call also makes its caller save what it holds in scratch registers. */
const CALL_PENALTY = 1;

interface Plan {
  /** Those of the first run. */
  operands: Expression[];
  sources: (number | undefined)[];
  own: number[];
  inputs: number[];
}

function planOf({ starts, length }: Candidate): Plan {
  const [first] = starts;
  const own = ownColumnsOf(first, length);
  const rows = starts.map((start) => operandsOf(start, length));
  const sources = sourcesOf(rows, (operand) => !first.owner.isVariable(operand));
  const inputs = [...sources.keys()].filter((at) => sources[at] === at && !own.includes(at));
  return { operands: rows[0], sources, own, inputs };
}

/** The percentage of its runs' size that a candidate saves. */
function worthOf(candidate: Candidate): number {
  const { starts, cost, result } = candidate;
  if (starts.length < 2) return 0;
  const { operands, inputs } = planOf(candidate);
  const args = inputs.map((column) => operands[column]);
  const words = args.reduce((sum, { type }) => sum + wordsOf(type), 0);
  if (words > ARGUMENT_REGISTERS) return 0;
  const call = words + costOfCall([], operands[result]?.type ?? "void") + CALL_PENALTY;
  const saving = starts.length * (cost - call) - cost - ROUTINE_COST;
  return Math.max(0, Math.ceil((100 * saving) / (starts.length * cost)));
}

/** One that has lost runs to others is put back at its new worth. */
function choose(candidates: Candidate[]): Candidate[] {
  const byWorth = new Map<number, Candidate[]>();
  const put = (candidate: Candidate): number => memoize(byWorth, worthOf(candidate), () => []).push(candidate);
  const chosen: Candidate[] = [];
  const taken = new Set<Item>();
  candidates.forEach(put);
  for (let worth = 100; worth > 0; worth--) {
    for (const candidate of byWorth.get(worth) ?? []) {
      const { starts, length } = candidate;
      let kept: Item | undefined;
      candidate.starts = starts.filter((start) => {
        const overlaps = start.owner === kept?.owner && start.position < kept.position + length;
        if (overlaps || runFrom(start, length).some((item) => taken.has(item))) return false;
        kept = start;
        return true;
      });
      if (candidate.starts.length < starts.length && worthOf(candidate) < worth) put(candidate);
      else {
        for (const start of candidate.starts) for (const item of runFrom(start, length)) taken.add(item);
        chosen.push(candidate);
      }
    }
  }
  return chosen;
}

/** Makes the routine, and a call of it for each run. It serves many positions, and so has none. */
function extract(candidate: Candidate, name: string, replacements: Map<Item, Code>): void {
  const { starts, length, result } = candidate;
  const { operands, sources, own, inputs } = planOf(candidate);
  const variables = operands.map(({ type }, column) => expression("variable", `v${column}`, type));
  const body = filledIn(
    runFrom(starts[0], length).map(({ statement }) => statement),
    starts[0].owner.isOperand,
    sources.map((source, column) => (source === undefined ? operands[column] : variables[source])),
  );
  const unplaced = (node: Node): Node =>
    isStatement(node) ? ({ ...node, site: undefined, parts: node.parts.map(unplaced) } as Node) : node;
  const routine: Routine = {
    name,
    site: undefined,
    isHot: false,
    isShared: true,
    temporaries: new Set(own.map((column) => variables[column])),
    result: operands[result]?.type ?? "void",
    parameters: inputs.flatMap((column) => declare(variables[column])),
    declarations: own.flatMap((column) => declare(variables[column], number(0, variables[column].type))),
    statements: sequence(body.map(unplaced) as Statement[], leave(variables[result])),
  };
  for (const start of starts) {
    const [run, given] = [runFrom(start, length), operandsOf(start, length)];
    const call = callRoutine(routine, ...inputs.map((column) => given[column]));
    const code = result < 0 ? evaluate(call) : assign(given[result], call);
    const { site } = (run.find(({ line }) => line) ?? start).statement;
    for (const item of run) replacements.set(item, []);
    replacements.set(start, site ? locate(code, site) : code);
  }
}

function share(graph: CallGraph, round: number): void {
  const shapes = new Shapes((routine) => graph.representative(routine));
  const lists = graph.routines.filter(({ isHot }) => !isHot).map((routine) => itemsOf(routine, shapes));
  const replacements = new Map<Item, Code>();
  for (const [position, candidate] of choose(findCandidates(lists.flat())).entries())
    extract(candidate, `shared_${round}_${position}`, replacements);
  for (const items of lists.filter((list) => list.some((item) => replacements.has(item)))) {
    const { routine } = items[0].owner;
    routine.statements = items.flatMap((item) => replacements.get(item) ?? item.statement);
    const used = new Set<Node>(findAll(routine.statements, "variable"));
    routine.declarations = routine.declarations.filter(
      ({ kind, parts }) => kind !== "declare" || parts[0].kind !== "variable" || used.has(parts[0]),
    );
  }
  graph.update();
}

export function shareStatements(graph: CallGraph): void {
  for (let round = 0; round < ROUNDS; round++) share(graph, round);
}

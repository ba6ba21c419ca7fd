// Merges the cold copies of a library function that differ only in constants and in what they call.
//
// The analysis makes a copy of `map` for each callback. Here such copies become one routine that takes the differences
// as parameters, and each copy shrinks to a call of it, which the C compiler moves into the copy's callers.
import type { Site } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { callRoutine, declare, evaluate, expression, leave, NOTHING, sequence } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import { costOf, wordsOf } from "./costs.ts";
import type { Code, Expression, Routine, Statement } from "./nodes.ts";
import {
  filledIn,
  type IsOperand,
  isOpenConstant,
  parametersOf,
  Shapes,
  sourcesOf,
  withIndirectCalls,
} from "./templates.ts";
import { locate, rewrite } from "./trees.ts";

const ARGUMENT_REGISTERS = 8;
/** What is left of a copy once the linker has shared what it can. */
const LINKED_SHARE = 0.6;
/** In instructions: two for the address, and more for a callee that can no longer be inlined. */
const ADDRESS_COST = 4;
const ROUTINE_COST = 10;

const isOperand: IsOperand = (part, parent, position) => part.type === "code" || isOpenConstant(part, parent, position);

/** Makes the calls through known addresses direct again. */
function direct(code: Code): Statement[] {
  const close = ({ kind, parts: [callee, ...args] }: Expression): Expression | undefined =>
    kind === "indirect" && callee.kind === "invoke" ? callRoutine(callee.subject, ...rewrite(args, close)) : undefined;
  return rewrite(code, close);
}

interface Copy {
  routine: Routine;
  code: Code;
  operands: Expression[];
}

function merge(copies: Copy[]): void {
  const [{ routine: first, code, operands }] = copies;
  const sources = sourcesOf(
    copies.map((copy) => copy.operands),
    () => true,
  );
  const inputs = [...sources.keys()].filter((column) => sources[column] === column);
  const words = parametersOf(first).reduce((sum, { type }) => sum + wordsOf(type), inputs.length);
  const passing = inputs.reduce((sum, column) => sum + (operands[column].type === "code" ? ADDRESS_COST : 1), 0);
  const cost = costOf(first.statements) * LINKED_SHARE;
  if (words > ARGUMENT_REGISTERS || (copies.length - 1) * cost - copies.length * passing <= ROUTINE_COST) return;

  const variables = operands.map(({ type }, column) => expression("variable", `given${column}`, type));
  const filling = sources.map((source, column) => (source === undefined ? operands[column] : variables[source]));
  const merged: Routine = {
    ...first,
    isShared: true,
    parameters: sequence(first.parameters, ...inputs.map((column) => declare(variables[column]))),
    statements: direct(filledIn(code, isOperand, filling)),
  };
  for (const { routine, operands } of copies) {
    const call = callRoutine(merged, ...parametersOf(routine), ...inputs.map((column) => operands[column]));
    routine.declarations = NOTHING;
    routine.statements = locate(routine.result === "void" ? evaluate(call) : leave(call), routine.site as Site);
  }
}

export function mergeRoutines(graph: CallGraph): void {
  const shapes = new Shapes((routine) => graph.representative(routine));
  const groups = new Map<string, Copy[]>();
  for (const routine of graph.routines) {
    if (routine.isHot || !routine.site?.source.isLibrary) continue;
    const code = withIndirectCalls(routine.statements);
    const found: Expression[] = [];
    const heading = [...routine.parameters, ...routine.declarations].map((each) => shapes.of(each, () => false, []));
    const shape = `${routine.result} ${routine.parameters.length} ${heading} ${code.map((each) => shapes.of(each, isOperand, found))}`;
    memoize(groups, shape, (): Copy[] => []).push({
      routine,
      code,
      operands: found.map((each) => shapes.constant(each)),
    });
  }
  for (const copies of groups.values()) if (copies.length > 1) merge(copies);
  graph.update();
}

// Turns the arms of a cold switch that differ only in what they call into one arm and a table.
import { memoize } from "../memoize.ts";
import { call, compare, declare, ifElse, item, named, scope, table } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import type { Case, Code, Expression, Statement } from "./nodes.ts";
import { filledIn, type IsOperand, Shapes, withIndirectCalls } from "./templates.ts";
import { findAll, locate } from "./trees.ts";

/** Fewer are smaller as comparisons. */
const MIN_ARMS = 6;

const [KEYS, TARGETS, POSITION] = [named("keys", "uint16"), named("targets", "code"), named("position", "i32")];

const isAddress: IsOperand = ({ type }) => type === "code";

interface Arm {
  original: Case;
  code: Code;
  target: Expression;
}

/** The arms that make one call and then leave the switch, by their shape. */
function likeArms(cases: Case[], shapes: Shapes): Arm[][] {
  const groups = new Map<string, Arm[]>();
  for (const original of cases) {
    const [{ parts: statements }, ...labels] = original.parts;
    if (labels.length === 0 || findAll(statements, "break").length !== 1 || statements.at(-1)?.kind !== "break")
      continue;
    const code = withIndirectCalls(statements.slice(0, -1));
    const targets: Expression[] = [];
    const shape = `${code.map((each) => shapes.of(each, isAddress, targets))}`;
    if (targets.length === 1) memoize(groups, shape, (): Arm[] => []).push({ original, code, target: targets[0] });
  }
  return [...groups.values()].filter(({ length }) => length >= MIN_ARMS);
}

function lookUp(key: Expression, arms: Arm[], otherwise: Code): Code {
  const rows = arms
    .flatMap(({ original: { parts }, target }) => (parts.slice(1) as Expression[]).map((label) => ({ label, target })))
    .sort((a, b) => Number(a.label.subject) - Number(b.label.subject));
  return scope(
    table(
      KEYS,
      rows.map(({ label }) => label),
      "static",
    ),
    table(
      TARGETS,
      rows.map(({ target }) => target),
      "static",
    ),
    declare(POSITION, call("ts_find_type", KEYS, rows.length, key)),
    ifElse(compare(POSITION, ">=", 0), filledIn(arms[0].code, isAddress, [item(TARGETS, POSITION)]), otherwise),
  );
}

function tabulated(statement: Statement, shapes: Shapes): Statement {
  const parts = statement.parts.map((part) => ("site" in part ? tabulated(part, shapes) : part));
  const isSame = parts.every((part, at) => part === statement.parts[at]);
  const inner = isSame ? statement : ({ ...statement, parts } as Statement);
  if (inner.kind !== "switch" || inner.parts[0].subject !== "TS_TYPE_OF") return inner;
  const [key, ...cases] = inner.parts;
  const groups = likeArms(cases, shapes);
  if (groups.length === 0) return inner;
  const taken = new Set(groups.flat().map(({ original }) => original));
  const rest: Code = [{ ...inner, parts: [key, ...cases.filter((each) => !taken.has(each))] }];
  const code = groups.reduce((otherwise, arms) => lookUp(key, arms, otherwise), rest);
  return (inner.site ? locate(code, inner.site) : code)[0];
}

export function tabulateCalls(graph: CallGraph): void {
  const shapes = new Shapes((routine) => graph.representative(routine));
  for (const routine of graph.routines)
    if (!routine.isHot) routine.statements = routine.statements.map((statement) => tabulated(statement, shapes));
}

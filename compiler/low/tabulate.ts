// Turns the arms of a cold switch that differ only in what they call into one arm and a table.
//
// Method. The arms of a switch on a type number are grouped by their shape, with the callee left out. Each large group
// becomes a search of the sorted type numbers and one indirect call. The other arms stay in a switch, which runs if the
// search fails.
import { memoize } from "../memoize.ts";
import {
  call,
  compare,
  declare,
  endCase,
  ifElse,
  item,
  NOTHING,
  named,
  number,
  scope,
  sequence,
  switchOn,
  table,
} from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import type { Case, Code, Expression, Statement } from "./nodes.ts";
import { filledIn, type IsOperand, Shapes, withIndirectCalls } from "./templates.ts";
import { findAll, locate } from "./trees.ts";

/** Fewer are smaller as comparisons. */
const MIN_ARMS = 6;

const [KEYS, TARGETS, GROUPS] = [named("keys", "uint16"), named("targets", "code"), named("groups", "uint16")];
const POSITION = named("position", "i32");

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

/** One search serves all the groups. If there are several, a third table says which each key belongs to. */
function lookUp(key: Expression, groups: Arm[][], otherwise: Code): Code {
  const rows = groups
    .flatMap((arms, group) =>
      arms.flatMap(({ original, target }) =>
        (original.parts.slice(1) as Expression[]).map((label) => ({ label, target, group: number(group) })),
      ),
    )
    .sort((a, b) => Number(a.label.subject) - Number(b.label.subject));
  const column = (name: Expression, part: "label" | "target" | "group"): Code =>
    table(
      name,
      rows.map((row) => row[part]),
      "static",
    );
  const calls = groups.map(([{ code }]) => filledIn(code, isAddress, [item(TARGETS, POSITION)]));
  const arms = calls.map((code, group) => ({ labels: group === 0 ? [] : [group], code: sequence(code, endCase()) }));
  const isMixed = groups.length > 1;
  return scope(
    column(KEYS, "label"),
    column(TARGETS, "target"),
    isMixed ? column(GROUPS, "group") : NOTHING,
    declare(POSITION, call("ts_find_type", KEYS, rows.length, key)),
    ifElse(compare(POSITION, ">=", 0), isMixed ? switchOn(item(GROUPS, POSITION), arms) : calls[0], otherwise),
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
  const code = lookUp(key, groups, rest);
  return (inner.site ? locate(code, inner.site) : code)[0];
}

export function tabulateCalls(graph: CallGraph): void {
  const shapes = new Shapes((routine) => graph.representative(routine));
  for (const routine of graph.routines)
    if (!routine.isHot) routine.statements = routine.statements.map((statement) => tabulated(statement, shapes));
}

// Most rows of a large program's tables of types are the same as others. Such a table is stored as its distinct rows and
// a list of their numbers, which is compressed with the string literals, and is filled in at start-up.
import { declareArray, literal, NOTHING, named, run, scope, table } from "../low/build.ts";
import type { Code, Statement } from "../low/nodes.ts";
import { packedNumber } from "../low/packing.ts";
import { groupBySameCode } from "../low/trees.ts";

/** With fewer rows to save, the code that fills the table in would use up the saving. */
const MIN_REPEATS = 200;

function split(statement: Statement): { definition: Code; filling: Code } {
  const whole = { definition: [statement], filling: NOTHING };
  if (statement.kind !== "table" || statement.subject !== "mutable") return whole;
  const [target, ...rows] = statement.parts;
  const groups = groupBySameCode([...rows.keys()], (position) => [rows[position]]);
  if (rows.length - groups.length < MIN_REPEATS) return whole;
  const numbers = rows.map(() => 0);
  for (const [number, positions] of groups.entries()) for (const position of positions) numbers[position] = number;
  const distinct = named("rows", target.type);
  const items = groups.map(([position]) => rows[position]);
  const packed = literal(Buffer.from(numbers.flatMap(packedNumber)).toString("latin1"));
  return {
    definition: declareArray(target, rows.length),
    filling: scope(table(distinct, items, "static"), run("TS_FILL_TABLE", target, distinct, packed)),
  };
}

/** Only the tables that C may write to are changed. */
export function withoutRepeatedRows(tables: Code): { definitions: Code; fillings: Code } {
  const parts = tables.map(split);
  return {
    definitions: parts.flatMap(({ definition }) => definition),
    fillings: parts.flatMap(({ filling }) => filling),
  };
}

// Takes the property's name out of the checks for undefined and null in cold code.
//
// A check passes the name and the source line for its error, which takes more instructions than the test itself. Most
// lines check only one name, so a table of lines can give it, and the table is compressed with the string literals.
import { call } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import type { Expression, Node } from "./nodes.ts";
import { packedNumber } from "./packing.ts";
import { rewrite, walk } from "./trees.ts";

/** With fewer, the code that reads the table would use up the saving. */
const MIN_LINES = 100;

function checkIn(node: Node): { name: string; site: number } | undefined {
  if (node.kind !== "call" || node.subject !== "ts_fail_access") return undefined;
  const [, name, site] = node.parts;
  if (name.kind !== "text" || site.subject !== "TS_SITE") return undefined;
  return { name: name.subject, site: site.parts.reduce((sum, { subject }) => sum + (subject as number), 0) };
}

/** Returns the table, in the form that runtime-c/core/exception.h describes. */
export function tabulateReadNames(graph: CallGraph): string {
  const cold = graph.routines.filter(({ isHot }) => !isHot);
  const names = new Map<number, string>();
  for (const { statements } of cold) {
    walk(statements, (node) => {
      const check = checkIn(node);
      if (check && !names.has(check.site) && !check.name.includes("\0")) names.set(check.site, check.name);
    });
  }
  if (names.size < MIN_LINES) return "";
  // Other expressions must stay the same nodes, since a routine knows its temporaries by identity.
  const shorten = (node: Expression): Expression => {
    const check = checkIn(node);
    return check && names.get(check.site) === check.name ? call("ts_fail_read", node.parts[0], node.parts[2]) : node;
  };
  for (const routine of cold) routine.statements = rewrite(routine.statements, shorten);
  const sites = [...names.keys()].sort((a, b) => a - b);
  const entries = sites.map((site, at) => [
    ...packedNumber(site - (sites[at - 1] ?? 0)),
    ...Buffer.from(`${names.get(site)}\0`),
  ]);
  return Buffer.from(entries.flat()).toString("latin1");
}

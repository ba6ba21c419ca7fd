// Chooses the routines that are inlined whatever the C compiler thinks, in a program that has room for more fast code.
//
// A C compiler sees one file, and counts each check's failure as if it ran, so it leaves most short methods as calls.
// Here a routine costs only what usually runs, with the callees that are inlined into it. Only the user's routines that
// a loop or a recursion leads to are worth the room.
import { memoize } from "../memoize.ts";
import type { CallGraph } from "./call-graph.ts";
import { costOf } from "./costs.ts";
import type { Code, Expression, Routine } from "./nodes.ts";
import { catches, findAll, loopsIn, rewrite } from "./trees.ts";

/** All costs are in instructions. */
const MAX_INLINED_COST = 130;
/** For all the copies of one routine together. */
const MAX_GROWTH = 1000;
/** A routine that has one caller goes into that one's file, where the C compiler decides. */
const MAX_MOVED_COST = 400;
/** For the copies of a recursive routine within itself. */
const MAX_UNROLLED_GROWTH = 300;
/** Beside more work than this, a call is too cheap to matter. */
const MAX_UNROLLED_COST = 70;
/** With fewer checks than cost this much, the C compiler judges better for itself. */
const MISLEADING_COST = 10;

const SELDOM_CALLED = /^ts_(fail|throw|sparse_|array_extend)/;

function seldomCostOf(statements: Code): number {
  return costOf(findAll(statements, "call").filter(({ subject }) => SELDOM_CALLED.test(subject)));
}

function repeatedRoutines(graph: CallGraph): Set<Routine> {
  const inLoops = graph.routines.flatMap(({ statements }) => graph.calledIn(loopsIn(statements)));
  const repeated = new Set([...graph.recursive, ...inLoops]);
  for (const routine of repeated) for (const callee of graph.calleesOf(routine)) repeated.add(callee);
  return repeated;
}

/** Inlines a routine into itself once, through a twin that calls it back. That saves every other call. */
function unroll(graph: CallGraph, routine: Routine): void {
  const twin: Routine = { ...routine, inlining: "always" };
  const redirect = (old: Expression): Expression | undefined =>
    old.kind === "invoke" && graph.representative(old.subject) === routine ? { ...old, subject: twin } : undefined;
  routine.statements = rewrite(routine.statements, redirect);
}

export function chooseInlining(graph: CallGraph): void {
  const repeated = repeatedRoutines(graph);
  const sites = new Map<Routine, Routine[]>();
  for (const caller of graph.routines)
    for (const callee of graph.calledIn(caller.statements)) memoize(sites, callee, (): Routine[] => []).push(caller);
  const inlinedCosts = new Map<Routine, number>();
  for (const routine of graph.routines) {
    const { statements, site, isHot } = routine;
    if (!isHot || !repeated.has(routine) || site?.source.isLibrary !== false || catches(routine)) continue;
    const callers = sites.get(routine) ?? [];
    const seldomCost = seldomCostOf(statements);
    const inlinedCost = graph.calledIn(statements).reduce((sum, callee) => sum + (inlinedCosts.get(callee) ?? 0), 0);
    const cost = costOf(statements) - seldomCost + inlinedCost;
    const isShort = cost <= MAX_INLINED_COST && cost * callers.length <= MAX_GROWTH;
    const isElsewhere = callers.some(
      (caller) => caller.site?.source.isLibrary === false && caller.site.source !== site.source,
    );
    if (graph.recursive.has(routine)) {
      const growth = cost * callers.filter((caller) => caller === routine).length;
      if (growth > 0 && growth <= MAX_UNROLLED_GROWTH && cost <= MAX_UNROLLED_COST) unroll(graph, routine);
    } else if (isShort && (seldomCost >= MISLEADING_COST || inlinedCost > 0)) {
      routine.inlining = "always";
      inlinedCosts.set(routine, cost);
    } else if ((isShort && isElsewhere) || (callers.length === 1 && cost <= MAX_MOVED_COST)) {
      routine.inlining = "allowed";
    }
  }
  graph.update();
}

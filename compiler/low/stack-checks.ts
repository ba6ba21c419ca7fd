// Puts a check of the stack into each routine that starts a cycle of calls.
//
// Most calls of a recursive function end in its base case. A hot routine therefore checks only on its way to a call
// that may go deeper, so that the C compiler can leave out the frame on the other paths. One pass in the order of the
// text finds those places, unless a coroutine resumes inside a loop and so jumps back into code that passed for checked.
import { run, sequence } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import type { Code, Routine, Statement } from "./nodes.ts";
import { catches, findAll } from "./trees.ts";

/** With more places than this, one check at the start is smaller and no slower. */
const MAX_CHECKS = 2;

/** Empty if the check must be at the start. */
function firstToGoDeeper(statements: Code, goesDeeper: (statement: Statement) => boolean): Statement[] {
  const [reachedUnchecked, checkedLabels] = [new Set<string>(), new Set<string>()];
  const places: Statement[] = [];
  let isChecked = false;
  for (const statement of statements) {
    if (statement.kind === "label" && reachedUnchecked.has(statement.subject)) isChecked = false;
    if (isChecked) {
      if (statement.kind === "label") checkedLabels.add(statement.subject);
    } else if (goesDeeper(statement)) {
      places.push(statement);
      isChecked = true;
    } else {
      for (const { subject } of findAll([statement], "goto")) reachedUnchecked.add(subject);
      isChecked = statement.kind === "goto" || statement.kind === "return";
    }
  }
  return places.length > MAX_CHECKS || [...checkedLabels].some((label) => reachedUnchecked.has(label)) ? [] : places;
}

export function addStackChecks(graph: CallGraph): void {
  // Any other routine comes after all that it calls.
  const deep = new Set<Routine>(graph.recursive);
  for (const routine of graph.routines) if (graph.calleesOf(routine).some((each) => deep.has(each))) deep.add(routine);
  const goesDeeper = (statement: Statement): boolean => graph.calledIn([statement]).some((each) => deep.has(each));
  for (const routine of graph.recursive) {
    const { statements, site, isHot } = routine;
    // A check within the reach of a handler would throw into it.
    const places = isHot && !catches(routine) ? firstToGoDeeper(statements, goesDeeper) : [];
    const check = run("TS_CHECK_STACK").map((each) => ({ ...each, site }));
    routine.statements =
      places.length === 0
        ? sequence(check, statements)
        : statements.flatMap((each) => sequence(places.includes(each) && check, [each]));
  }
}

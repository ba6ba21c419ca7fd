// Works on the written functions: drops those that nothing calls, folds those with the same text, and finds where
// recursion needs a stack check.
import { depthFirst } from "../ir/graph.ts";
import { memoize } from "../memoize.ts";
import type { Routine, Unit } from "./unit.ts";

export class CallGraph {
  /** One routine for each distinct text, callees before callers except round a cycle. */
  readonly routines: Routine[];
  /** Every cycle of calls passes through one of these. */
  readonly recursive: Set<Routine>;
  private readonly calls = new Map<Routine, Routine[]>();
  private readonly representatives = new Map<Routine, Routine>();

  constructor(unit: Unit, roots: Routine[]) {
    const reached = new Set(roots);
    for (const routine of reached) {
      this.calls.set(routine, unit.routines.findIn(routine.statements));
      for (const callee of this.calls.get(routine) ?? []) reached.add(callee);
    }
    this.fold(unit, [...reached]);
    const starts = roots.map((root) => this.representative(root));
    const { finished, cycleHeads } = depthFirst(starts, (routine) => this.calleesOf(routine));
    this.routines = finished;
    this.recursive = cycleHeads;
  }

  representative(routine: Routine): Routine {
    return this.representatives.get(routine) as Routine;
  }

  calleesOf(routine: Routine): Routine[] {
    return [...new Set(this.calls.get(routine)?.map((callee) => this.representative(callee)))];
  }

  /** Starts from groups of equal text, and splits them until the members of each also call the same groups. */
  private fold(unit: Unit, routines: Routine[]): void {
    const regroup = (keyOf: (routine: Routine) => string): Map<Routine, number> => {
      const numbers = new Map<string, number>();
      return new Map(routines.map((routine) => [routine, memoize(numbers, keyOf(routine), () => numbers.size)]));
    };
    const countOf = (groups: Map<Routine, number>): number => new Set(groups.values()).size;
    let groups = regroup(({ instance, result, parameters, declarations, statements }) => {
      const { source } = instance.function.site;
      return [
        source.isLibrary || source.path,
        result,
        parameters,
        declarations,
        unit.routines.replaceIn(statements, () => ""),
      ].join("\n");
    });
    for (let count = 0; count < countOf(groups); ) {
      const before = groups;
      count = countOf(before);
      groups = regroup((routine) =>
        [routine, ...(this.calls.get(routine) ?? [])].map((each) => before.get(each)).join(),
      );
    }
    const firsts = new Map<number, Routine>();
    for (const [routine, group] of groups)
      this.representatives.set(
        routine,
        memoize(firsts, group, () => routine),
      );
  }
}

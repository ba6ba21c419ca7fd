// Drops the routines that nothing calls, folds those that are alike, and finds where recursion needs a stack check.
//
// Folding starts from groups whose code is the same if callees are ignored, and splits each until its members also
// call the same groups. Starting from the hope that they are equal is what lets recursive routines fold. The user's
// code folds only with code from the same lines, so that its positions stay true; the library's folds freely.
import { depthFirst } from "../ir/graph.ts";
import { memoize } from "../memoize.ts";
import type { Code, Routine } from "./nodes.ts";
import { findAll, groupBySameCode, isStatement, walk } from "./trees.ts";

function linesOf({ title, site, statements }: Routine): string {
  if (!site || site.source.isLibrary) return "";
  const lines: number[] = [];
  walk(statements, (node) => {
    if (isStatement(node) && node.site) lines.push(node.site.source.locate(node.site.start).line);
  });
  return `${site.source.path} ${title?.name} ${lines}`;
}

export class CallGraph {
  /** One routine of each group, callees before callers except round a cycle. */
  routines: Routine[] = [];
  /** Every cycle of calls passes through one of these. */
  recursive = new Set<Routine>();
  private readonly roots: Routine[];
  private readonly calls = new Map<Routine, Routine[]>();
  private readonly representatives = new Map<Routine, Routine>();

  constructor(roots: Routine[]) {
    this.roots = roots;
    this.fold(this.reach());
    this.order();
  }

  /** Catches up with changes to the routines' code. */
  update(): void {
    this.reach();
    this.order();
  }

  private reach(): Routine[] {
    const reached = new Set(this.roots.map((root) => this.representative(root)));
    for (const routine of reached) {
      const callees = this.calledIn(routine.statements);
      this.calls.set(routine, callees);
      for (const callee of callees) reached.add(callee);
    }
    return [...reached];
  }

  private order(): void {
    const starts = this.roots.map((root) => this.representative(root));
    const { finished, cycleHeads } = depthFirst(starts, (routine) => this.calleesOf(routine));
    this.routines = finished;
    this.recursive = cycleHeads;
  }

  representative(routine: Routine): Routine {
    return this.representatives.get(routine) ?? routine;
  }

  /** With repeats. */
  calledIn(code: Code): Routine[] {
    return findAll(code, "invoke").map(({ subject }) => this.representative(subject));
  }

  calleesOf(routine: Routine): Routine[] {
    return [...new Set(this.calls.get(routine)?.map((callee) => this.representative(callee)))];
  }

  private fold(routines: Routine[]): void {
    const alike = groupBySameCode(
      routines,
      ({ parameters, declarations, statements }) => [...parameters, ...declarations, ...statements],
      (node) => (node.kind === "invoke" ? undefined : node.subject),
    );
    const shapes = new Map(alike.flatMap((members, shape) => members.map((routine) => [routine, shape])));
    const regroup = (keyOf: (routine: Routine) => string): Map<Routine, number> => {
      const numbers = new Map<string, number>();
      return new Map(routines.map((routine) => [routine, memoize(numbers, keyOf(routine), () => numbers.size)]));
    };
    const countOf = (groups: Map<Routine, number>): number => new Set(groups.values()).size;
    let groups = regroup((routine) => {
      const shape = shapes.get(routine) as number;
      if (alike[shape].length === 1) return `${shape}`;
      return `${shape} ${routine.result} ${routine.parameters.length} ${linesOf(routine)}`;
    });
    for (let count = 0; count < countOf(groups); ) {
      const before = groups;
      count = countOf(before);
      groups = regroup((routine) =>
        [routine, ...(this.calls.get(routine) ?? [])].map((each) => before.get(each)).join(),
      );
    }
    const firsts = new Map<number, Routine>();
    for (const [routine, group] of groups) {
      const first = memoize(firsts, group, () => routine);
      first.isHot ||= routine.isHot;
      this.representatives.set(routine, first);
    }
  }
}

// The order in which modules run, and which of them wait for which. This is the standard's own walk over the imports
// (InnerModuleEvaluation), done while compiling: no awaiting module can end before that walk does, so its outcome is
// fixed. The walk is depth first and finds import cycles by Tarjan's method. A module waits for each import that has not
// ended. For an import in a cycle that the walk has left, it waits for the module through which the cycle was entered.
import { ts } from "ts-morph";
import { linksOf } from "./loading/links.ts";
import type { Modules } from "./modules.ts";
import { sourceOf } from "./sources.ts";
import { isAwaitUsing } from "./syntax.ts";

export interface ScheduledModule {
  file: ts.SourceFile;
  /** Whether it has an `await` at its top level. */
  awaits: boolean;
  waitsFor: Set<ScheduledModule>;
  position: number;
  /** For a module in an import cycle, the position of the cycle's first module. */
  cycleStart?: number;
  /** Whether `require` or `import()` may start it, so that its position says little. */
  isOnDemand?: boolean;
}

interface Visit {
  module: ScheduledModule;
  /** The earliest place on the stack that its imports lead back to. */
  lowest: number;
  isUnfinished: boolean;
  cycleRoot?: Visit;
}

function hasAwait(node: ts.Node): boolean {
  if (ts.isAwaitExpression(node) || isAwaitUsing(node) || (ts.isForOfStatement(node) && node.awaitModifier))
    return true;
  if (ts.isFunctionLike(node)) return node.name !== undefined && hasAwait(node.name);
  return ts.forEachChild(node, hasAwait) ?? false;
}

export const awaitsAtTopLevel = (file: ts.SourceFile): boolean => file.text.includes("await") && hasAwait(file);

export function runningOrder(modules: Modules, entry: ts.SourceFile): ScheduledModule[] {
  const visits = new Map<ts.SourceFile, Visit>();
  const stack: Visit[] = [];
  const order: ScheduledModule[] = [];
  const walk = (file: ts.SourceFile): Visit => {
    const module: ScheduledModule = { file, awaits: awaitsAtTopLevel(file), waitsFor: new Set(), position: -1 };
    const depth = stack.length;
    const visit: Visit = { module, lowest: depth, isUnfinished: false };
    visits.set(file, visit);
    stack.push(visit);
    for (const imported of modules.importedBy(file)) {
      const other = visits.get(imported) ?? walk(imported);
      if (!other.cycleRoot) visit.lowest = Math.min(visit.lowest, other.lowest);
      const needed = other.cycleRoot ?? other;
      if (needed.isUnfinished) module.waitsFor.add(needed.module);
    }
    visit.isUnfinished = module.awaits || module.waitsFor.size > 0;
    module.position = order.push(module) - 1;
    const members = visit.lowest === depth ? stack.splice(depth) : [];
    const start = Math.min(...members.map((member) => member.module.position));
    for (const member of members) {
      member.cycleRoot = visit;
      // A module that imports itself can name its functions by other names.
      if (members.length > 1 || modules.importedBy(file).includes(file)) member.module.cycleStart = start;
    }
    return visit;
  };
  walk(entry);
  return order;
}

/** The modules that `require` or `import()` may start, with those that they import. The `roots` are named by such calls. */
export function modulesOnDemand(
  modules: Modules,
  order: ScheduledModule[],
): { found: Map<ts.SourceFile, ScheduledModule>; roots: ts.SourceFile[] } {
  const roots: ts.SourceFile[] = [];
  const { loader } = modules;
  const found = new Map<ts.SourceFile, ScheduledModule>();
  const files = new Set(order.map(({ file }) => file));
  const demand = (root: ts.SourceFile | undefined): void => {
    if (!root || sourceOf(root).isLibrary) return;
    roots.push(root);
    if (found.has(root)) return;
    for (const module of runningOrder(modules, root)) {
      found.set(module.file, { ...module, isOnDemand: true });
      files.add(module.file);
    }
  };
  for (const file of files) {
    const { required, imported } = linksOf(file);
    const early = loader.formatOf(file) === "commonjs" ? modules.specifiersIn(file) : [];
    for (const specifier of required) demand(loader.required(specifier));
    for (const specifier of [...early, ...imported]) demand(loader.imported(specifier));
  }
  return { found, roots };
}

/** Whether no module starts before all the earlier ones have ended. */
export function runsInTurn(order: ScheduledModule[]): boolean {
  // The last module that awaits, and those after it, which are known to wait for it.
  let behind: ScheduledModule[] = [];
  for (const module of order) {
    if (behind.length > 0 && !behind.some((earlier) => module.waitsFor.has(earlier))) return false;
    if (module.awaits) behind = [module];
    else if (behind.length > 0) behind.push(module);
  }
  return true;
}

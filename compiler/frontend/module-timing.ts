// Proves, from the text alone, that most uses of a module's variable come after its declaration. passes/early-reads.ts
// decides on the rest. Code cannot run before the top-level statement that holds it. A declared function is the
// exception: it can run from the first statement that names it, directly or through other declared functions, and in an
// import cycle from the cycle's first module.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import type { ScheduledModule } from "./running-order.ts";
import { variablesOf } from "./variables.ts";

const topStatement = (node: ts.Node): ts.Node => (ts.isSourceFile(node.parent) ? node : topStatement(node.parent));

/** For each declared function that the top level leads to, the position of the first statement that does. */
function firstUses(file: ts.SourceFile): Map<ts.Node, number> {
  const named = new Map<ts.Node, ts.Node[]>();
  for (const declared of file.statements.filter(ts.isFunctionDeclaration)) {
    for (const reference of variablesOf(file).declaredBy(declared)?.references ?? [])
      memoize(named, topStatement(reference), (): ts.Node[] => []).push(declared);
  }
  const positions = new Map<ts.Node, number>();
  for (const statement of file.statements.filter((node) => !ts.isFunctionDeclaration(node))) {
    const reached = new Set(named.get(statement));
    for (const declared of reached) {
      if (positions.has(declared)) continue;
      positions.set(declared, statement.pos);
      for (const next of named.get(declared) ?? []) reached.add(next);
    }
  }
  return positions;
}

export class ModuleTiming {
  private readonly modules: Map<ts.Node, ScheduledModule>;
  private readonly firstAwaiting: number;
  private readonly uses = new Map<ts.SourceFile, Map<ts.Node, number>>();

  constructor(order: ScheduledModule[]) {
    this.modules = new Map(order.map((module) => [module.file, module]));
    this.firstAwaiting = order.find(({ awaits }) => awaits)?.position ?? Infinity;
  }

  surelyFollows(use: ts.Node, declaration: ts.Node): boolean {
    const [user, owner] = [use, declaration].map((node) => this.modules.get(node.getSourceFile()));
    if (!user || !owner || declaration === owner.file) return false;
    const statement = topStatement(use);
    const isHoisted = ts.isFunctionDeclaration(statement);
    if (user !== owner) {
      if (user.cycleStart === undefined) return true;
      if (user.isOnDemand || owner.isOnDemand) return false;
      // In a cycle, a module may start while one that it imports still awaits.
      return owner.position < Math.min(isHoisted ? user.cycleStart : user.position, this.firstAwaiting);
    }
    if (isHoisted && user.cycleStart !== undefined) return false;
    if (
      statement === topStatement(declaration) &&
      ts.isVariableDeclaration(declaration) &&
      ts.isVariableStatement(statement)
    )
      return declaration.parent.parent === statement && use.pos >= declaration.end;
    const start = isHoisted ? memoize(this.uses, user.file, () => firstUses(user.file)).get(statement) : statement.pos;
    return (start ?? Infinity) >= topStatement(declaration).end;
  }
}

// In sloppy code, a function that is declared in a block is also a `var` of the function around it. That variable gets
// the function's value when the declaration is reached. So each such declaration stands for a `var name = name` too, in
// which the first name means the outer variable and the second the function.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { holdsVars, lexicalNamesOf } from "./scopes.ts";
import { isSloppy } from "./strictness.ts";
import { hasModifier, Kind } from "./syntax.ts";

const impliedVars = new WeakMap<ts.Node, ts.VariableDeclaration | null>();
const outerScopes = new WeakMap<ts.Node, ts.Node>();

/** Where the `var` belongs, unless a parameter or a declaration on the way has its name. */
function outerScopeOf(block: ts.Node, name: string): ts.Node | undefined {
  for (let scope = block.parent; ; scope = scope.parent) {
    const declaration = lexicalNamesOf(scope).get(name);
    if (holdsVars(scope)) {
      const isParameter = ts.isBlock(scope) && lexicalNamesOf(scope.parent).has(name);
      return isParameter || (declaration && !ts.isFunctionDeclaration(declaration)) ? undefined : scope;
    }
    const isCaught = declaration !== undefined && ts.isCatchClause(declaration.parent);
    if (declaration && !isCaught) return undefined;
  }
}

function makeImpliedVar(node: ts.FunctionDeclaration): ts.VariableDeclaration | null {
  const block = ts.isCaseOrDefaultClause(node.parent) ? node.parent.parent : node.parent;
  const isPlain = !node.asteriskToken && !hasModifier(node, Kind.AsyncKeyword);
  const isInBlock = ts.isCaseBlock(block) || (ts.isBlock(block) && !holdsVars(block));
  const own = node.name as ts.Identifier;
  const scope = isPlain && isInBlock && isSloppy(block) ? outerScopeOf(block, own.text) : undefined;
  if (!scope) return null;
  const [name, value] = [own, own].map(({ text }) => ts.factory.createIdentifier(text));
  const declaration = ts.factory.createVariableDeclaration(name, undefined, undefined, value);
  const list = ts.factory.createVariableDeclarationList([declaration]);
  const parents = [
    [name, declaration],
    [value, declaration],
    [declaration, list],
    [list, node.parent],
  ];
  // It reaches past the function, since a name inside that would mean the running function itself.
  const range = { pos: node.pos, end: node.end + 1 };
  for (const [part, parent] of parents) Object.assign(part, range, { parent });
  outerScopes.set(name, scope);
  return declaration;
}

export function impliedVar(node: ts.Node): ts.VariableDeclaration | undefined {
  if (!ts.isFunctionDeclaration(node) || !node.name || !node.body) return undefined;
  return memoize(impliedVars, node, () => makeImpliedVar(node)) ?? undefined;
}

/** Where the search for a name starts. */
export const homeOfName = (name: ts.Node): ts.Node => outerScopes.get(name) ?? name;

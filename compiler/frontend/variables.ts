// Who uses each variable of a file, and how closures must capture it. A closure copies a variable that cannot
// change after the closure is made. Any other captured variable lives in a box on the heap. So does one that may be
// used before its declaration has run: its box has a flag, which only those uses test.
//
// Time is position in the source. Where code runs in another order (patterns, loop heads, the tests of a switch,
// classes), the whole construct counts as one moment, and doubt means a box.

import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { calleeReadBy, mappedParameters, partReadBy, takesArray } from "./arguments-uses.ts";
import { impliedVar } from "./block-functions.ts";
import { callsSuperPlainly, decoratorsOf, isAtTopLevel, isDecorated } from "./class-syntax.ts";
import { isModuleScope, type Resolution, resolveName, scopeOf, statementsOf } from "./scopes.ts";
import { sourceOf } from "./sources.ts";
import {
  type FunctionNode,
  isAssignment,
  isConst,
  isFunctionNode,
  isStatic,
  isUpdate,
  isVar,
  Kind,
  privateDeclarations,
  surroundingsOf,
  unwrap,
  wrapped,
} from "./syntax.ts";

export class Variable {
  readonly name: string;
  /** The function, or the class for a constructor and its field initialisers, or the file. */
  readonly owner: ts.Node;
  readonly scope: ts.Node;
  readonly declaration: ts.Node;
  readonly references: ts.Node[] = [];
  /** The closures directly in the owner that capture it. */
  readonly capturers = new Set<ts.Node>();
  isBoxed = false;
  /** Whether it is used or captured before it has a value, so that its box must exist from the start of its scope. */
  isEarly = false;
  /** The uses that may run before its declaration. */
  readonly earlyReferences = new Set<ts.Node>();
  /** For a `var`, the parameter of the same name, whose value it starts with. */
  parameter: Variable | undefined;
  /** Whether it is a string that a loop appends to, and that no closure can see. */
  isAccumulator = false;
  /** Whether it is an array in the place of `arguments`. */
  isArgumentList = false;
  mirror: Mirror | undefined;

  constructor(name: string, owner: ts.Node, scope: ts.Node, declaration: ts.Node) {
    this.name = name;
    this.owner = owner;
    this.scope = scope;
    this.declaration = declaration;
  }
}

/** The variables that stand for a function's `arguments`. */
export interface ArgumentsPlan {
  whole?: Variable;
  isArray: boolean;
  parts: Map<ArgumentsPart, Variable>;
  /** The object in whose elements the parameters are kept. It stays the same if `arguments` is assigned to. */
  shared?: Variable;
}

type ArgumentsPart = "length" | "callee" | number;

/** The element of `arguments` that is the same place as a parameter. If `isKept`, it alone has the value. */
export interface Mirror {
  whole: Variable;
  count: Variable;
  position: number;
  isKept: boolean;
}

export function isNewTarget(node: ts.Node): boolean {
  return ts.isMetaProperty(node) && node.keywordToken === Kind.NewKeyword;
}

function isInstanceSetUp(node: ts.Node): boolean {
  return ts.isConstructorDeclaration(node) || (ts.isPropertyDeclaration(node) && !isStatic(node));
}

/** The function in which a node's code runs. */
function ownerOf(node: ts.Node): ts.Node {
  if (isInstanceSetUp(node)) return node.parent;
  if (isFunctionNode(node) || ts.isSourceFile(node)) return node;
  return ownerOf(surroundingsOf(node));
}

/** The node that gives `this` its meaning: a function, a class member or the file. */
export function thisContainer(node: ts.Node): ts.Node {
  if (ts.isSourceFile(node) || ts.isClassElement(node) || (isFunctionNode(node) && !ts.isArrowFunction(node)))
    return node;
  return thisContainer(surroundingsOf(node));
}

export function isWritten(reference: ts.Node): boolean {
  const node = wrapped(reference);
  const { parent } = node;
  if (isAssignment(parent)) return parent.left === node;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  if (ts.isVariableDeclaration(parent) || ts.isBindingElement(parent)) return parent.name === node;
  if (ts.isParameter(parent)) return false;
  if (ts.isShorthandPropertyAssignment(parent)) return parent.name === node && isWritten(parent.parent);
  if (ts.isPropertyAssignment(parent) || ts.isSpreadAssignment(parent)) return isWritten(parent.parent);
  return ts.isArrayLiteralExpression(parent) || ts.isSpreadElement(parent) ? isWritten(parent) : isUpdate(parent);
}

export function namesValue(identifier: ts.Identifier): boolean {
  const parent = identifier.parent as ts.Node & Record<"name" | "propertyName" | "label", ts.Node | undefined>;
  if (parent.name !== identifier) return parent.propertyName !== identifier && parent.label !== identifier;
  // Declaring a `var` assigns to a variable that exists already.
  const isDeclared = ts.isVariableDeclaration(parent) || ts.isBindingElement(parent);
  return ts.isShorthandPropertyAssignment(parent) || (isDeclared && isVar(parent));
}

const contains = (outer: ts.Node, inner: ts.Node): boolean => outer.pos <= inner.pos && inner.end <= outer.end;

/** Whether a reference is the `x` of a statement `x += ...`. */
export function isAppendedTo(reference: ts.Node): boolean {
  const { parent } = reference;
  return (
    isAssignment(parent) &&
    parent.left === reference &&
    parent.operatorToken.kind === Kind.PlusEqualsToken &&
    ts.isExpressionStatement(parent.parent)
  );
}

function accumulates({ declaration, references, scope }: Variable): boolean {
  const initializer = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const isText =
    initializer !== undefined && (ts.isStringLiteralLike(initializer) || ts.isTemplateExpression(initializer));
  const isInLoop = (node: ts.Node): boolean | "quit" =>
    node === scope.parent ? "quit" : ts.isIterationStatement(node, false);
  const isTextOnly =
    isText && ((declaration as ts.VariableDeclaration).type?.kind ?? Kind.StringKeyword) === Kind.StringKeyword;
  return isTextOnly && references.some((node) => isAppendedTo(node) && ts.findAncestor(node, isInLoop));
}

/** Whether a declaration has surely run when `user`, in the same function, runs or is made at `time`. */
function hasRun({ declaration, scope }: Variable, user: ts.Node, time: number): boolean {
  if (time < declaration.end) return false;
  // The value that a pattern takes apart is computed before the pattern.
  for (let part = declaration; ts.isBindingElement(part); ) {
    part = part.parent.parent;
    const { initializer } = part as ts.HasExpressionInitializer;
    if (initializer && contains(initializer, user)) return false;
  }
  if (ts.isForOfStatement(scope) || ts.isForInStatement(scope)) return !contains(scope.expression, user);
  return (
    !ts.isCaseBlock(scope) || scope.clauses.some((clause) => contains(clause, declaration) && contains(clause, user))
  );
}

/** The position by which a write has surely happened. */
function endOfWrite(write: ts.Node, owner: ts.Node): number {
  let { end } = write;
  for (let node = write; node !== owner; node = node.parent) {
    if (isAssignment(node) || ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isClassLike(node))
      end = node.end;
  }
  return end;
}

/** Whether a construct can run a part of itself after a closure in it was made, wherever that part stands. */
function goesBack(node: ts.Node, closure: ts.Node): boolean {
  if (!ts.isCaseBlock(node)) return ts.isIterationStatement(node, false) && contains(node, closure);
  return node.clauses.some((clause) => ts.isCaseClause(clause) && contains(clause.expression, closure));
}

/** Orders the functions made before one statement, without reaching the statement's own first token. */
const HOIST_STEP = 1e-6;

export class FileVariables {
  private readonly byReference = new Map<ts.Node, Variable>();
  private readonly byDeclaration = new Map<ts.Node, Variable>();
  private readonly byScope = new Map<ts.Node, Variable[]>();
  private readonly receivers = new Map<ts.Node, Variable>();
  private readonly newTargets = new Map<ts.Node, Variable>();
  private readonly homes = new Map<ts.Node, Variable>();
  private readonly selves = new Map<ts.Node, Variable>();
  private readonly captured = new Map<ts.Node, Set<Variable>>();
  private readonly hoisted = new Map<ts.Node, ts.FunctionDeclaration[]>();
  private readonly creationTimes = new Map<ts.Node, number>();
  private readonly uses = new Map<ts.Identifier, Resolution>();
  private readonly argumentsUses = new Map<FunctionNode, ts.Identifier[]>();
  private readonly argumentsPlans = new Map<ts.Node, ArgumentsPlan>();
  private readonly withs = new Map<ts.Node, ts.WithStatement[]>();
  private readonly openWiths: ts.WithStatement[] = [];
  private readonly reassigned = new Set<ts.Node>();

  constructor(file: ts.SourceFile) {
    this.visit(file);
    for (const [identifier, found] of this.uses) this.link(identifier, found);
    for (const [owner, uses] of this.argumentsUses) this.planArguments(owner, uses);
    for (const [scope, variables] of this.byScope) if (!isModuleScope(scope)) this.planHoisting(scope, variables);
    for (const variable of this.byDeclaration.values()) this.chooseStorage(variable);
  }

  /** Whether only a module's declaration or a global can be what a name means. */
  isOuterName(name: ts.Identifier): boolean {
    return !this.byReference.has(name) && !this.withs.has(name);
  }

  /** The local variable that an identifier, `this` or `super` refers to. */
  referredBy(reference: ts.Node): Variable | undefined {
    return this.withs.has(reference) ? undefined : this.byReference.get(reference);
  }

  /** The `with` statements whose objects may hide a name, innermost first. */
  withsAround(reference: ts.Node): ts.WithStatement[] | undefined {
    return this.withs.get(reference);
  }

  /** While `action` runs, a name means what it would outside any `with`. */
  pastWiths<T>(reference: ts.Node, action: () => T): T {
    const statements = this.withs.get(reference) as ts.WithStatement[];
    this.withs.delete(reference);
    const result = action();
    this.withs.set(reference, statements);
    return result;
  }

  /** Undefined for a variable that nothing refers to. */
  declaredBy(declaration: ts.Node): Variable | undefined {
    return this.byDeclaration.get(declaration);
  }

  argumentsOf(node: FunctionNode): ArgumentsPlan | undefined {
    return this.argumentsPlans.get(node);
  }

  isReassigned(declaration: ts.Node): boolean {
    return this.reassigned.has(declaration);
  }

  inScope(scope: ts.Node): Variable[] {
    return (this.byScope.get(scope) ?? []).filter((variable) => !isModuleScope(variable.scope));
  }

  receiverOf(owner: ts.Node): Variable {
    return memoize(this.receivers, owner, () => {
      const receiver = new Variable("this", owner, owner, owner);
      receiver.isEarly = receiver.isBoxed = ts.isClassLike(owner) && !callsSuperPlainly(owner);
      return receiver;
    });
  }

  newTargetOf(owner: ts.Node): Variable {
    return memoize(this.newTargets, owner, () => new Variable("new_target", owner, owner, owner));
  }

  /** The variable through which the members of a class or an object literal reach it. They are made before it is. */
  homeOf(node: ts.Node): Variable {
    return memoize(this.homes, node, () => {
      const home = new Variable(
        (node as ts.ClassLikeDeclaration).name?.text ?? "home",
        ownerOf(node.parent),
        node,
        node,
      );
      home.isEarly = home.isBoxed = true;
      memoize(this.byScope, node, (): Variable[] => []).push(home);
      return home;
    });
  }

  hasHome(node: ts.Node): boolean {
    return this.homes.has(node);
  }

  /** The variable through which a nested function names itself. */
  selfOf(owner: ts.Node): Variable | undefined {
    return this.selves.get(owner);
  }

  capturesOf(closure: ts.Node): Variable[] {
    return [...(this.captured.get(closure) ?? [])];
  }

  /** The function declarations to make just before a statement or at the start of a `switch`. */
  hoistedBefore(node: ts.Node): ts.FunctionDeclaration[] {
    return this.hoisted.get(node) ?? [];
  }

  private visit(node: ts.Node): void {
    if (ts.isIdentifier(node)) {
      if (namesValue(node)) this.resolve(node);
    } else if (ts.isWithStatement(node)) {
      this.visit(node.expression);
      this.openWiths.unshift(node);
      this.visit(node.statement);
      this.openWiths.shift();
    } else if (node.kind === Kind.ThisKeyword || node.kind === Kind.SuperKeyword || isNewTarget(node)) {
      this.linkKeyword(node);
    } else if (ts.isPrivateIdentifier(node)) {
      const home = ts.isClassElement(node.parent) ? undefined : privateDeclarations(node)[0]?.parent;
      if (home && !isAtTopLevel(home)) this.capture(node, this.homeOf(home));
    } else if (ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent)) {
      this.resolve(node.name);
      for (const part of [...decoratorsOf(node), node.initializer]) if (part) this.visit(part);
    } else if (!ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node)) {
      const isTypeOnly = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
      if (!isTypeOnly) ts.forEachChild(node, (child) => this.visit(child));
      const implied = impliedVar(node);
      if (implied) this.visit(implied);
    }
  }

  private linkKeyword(node: ts.Node): void {
    const container = thisContainer(node);
    if (ts.isSourceFile(container)) return;
    const isLocal = isFunctionNode(container) || isInstanceSetUp(container);
    if (isNewTarget(node)) {
      if (isFunctionNode(container)) this.refer(node, this.newTargetOf(ownerOf(container)));
      return;
    }
    if (isLocal) this.refer(node, this.receiverOf(ownerOf(container)));
    const home = container.parent;
    const needsHome = !isLocal || (node.kind === Kind.SuperKeyword && !ts.isCallExpression(node.parent));
    if (needsHome && !(ts.isClassLike(home) && isAtTopLevel(home))) this.capture(node, this.homeOf(home));
  }

  private resolve(identifier: ts.Identifier): void {
    const found = resolveName(identifier.text, identifier);
    const container = identifier.text === "arguments" ? thisContainer(identifier) : undefined;
    const isHidden = found && container && contains(container, found.scope) && !isVar(found.declaration);
    if (container && isFunctionNode(container) && !isHidden) {
      memoize(this.argumentsUses, container, (): ts.Identifier[] => []).push(identifier);
      return;
    }
    const withs = this.openWiths.filter((statement) => !found || !contains(statement.statement, found.scope));
    for (const statement of withs) this.capture(identifier, this.homeOf(statement));
    if (withs.length > 0) this.withs.set(identifier, withs);
    if (!found) return;
    this.uses.set(identifier, found);
    if (isWritten(identifier)) this.reassigned.add(found.declaration);
  }

  private link(identifier: ts.Identifier, { declaration, scope }: Resolution): void {
    const isData =
      ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration) || ts.isParameter(declaration);
    const isLocalClass = ts.isClassLike(declaration) && !isAtTopLevel(declaration);
    if (!isData && !isLocalClass && !isFunctionNode(declaration)) return;
    // A decorator may put another class under the name.
    if (isLocalClass && contains(declaration, identifier) && !isDecorated(declaration)) {
      const home = this.homeOf(declaration);
      if (ownerOf(identifier) === home.owner) home.earlyReferences.add(identifier);
      this.refer(identifier, home);
      return;
    }
    const isNamedValue = ts.isVariableDeclaration(declaration) && isConst(declaration) && declaration.initializer;
    const value = isNamedValue ? unwrap(declaration.initializer) : declaration;
    const isReplaceable = ts.isFunctionDeclaration(declaration) && this.isReassigned(declaration);
    if (!isModuleScope(scope) && isFunctionNode(value) && !isReplaceable && contains(value, identifier)) {
      this.refer(
        identifier,
        memoize(this.selves, value, () => new Variable(identifier.text, value, value, value)),
      );
      return;
    }
    const variable = this.declare(identifier.text, { declaration, scope });
    if (isModuleScope(scope)) variable.references.push(identifier);
    else this.refer(identifier, variable);
  }

  private planArguments(node: FunctionNode, allUses: ts.Identifier[]): void {
    const owner = ownerOf(node);
    const uses = allUses.filter((use) => !calleeReadBy(use));
    const plan: ArgumentsPlan = { isArray: uses.every(takesArray), parts: new Map() };
    this.argumentsPlans.set(node, plan);
    const partNamed = (part: ArgumentsPart): Variable =>
      memoize(plan.parts, part, () => new Variable(`arguments_${part}`, owner, node, node));
    for (const access of allUses.map(calleeReadBy)) if (access) this.refer(access, partNamed("callee"));
    const isKept = !plan.isArray;
    const mapped = mappedParameters(node);
    const isChanging = (position: number): boolean =>
      position < mapped.length && (isKept || this.isReassigned(mapped[position]));
    const hasRest = node.parameters.some(({ dotDotDotToken }) => dotDotDotToken);
    const reads = uses.map(partReadBy);
    if (reads.every((read) => read && (read.part === "length" || !(hasRest || isChanging(read.part))))) {
      for (const read of reads) if (read) this.refer(read.access, partNamed(read.part));
      return;
    }
    const whole = new Variable("arguments", owner, node, node);
    whole.isBoxed = uses.some(isWritten);
    whole.isArgumentList = plan.isArray;
    plan.whole = whole;
    for (const use of uses) this.refer(use, whole);
    mapped.forEach((parameter, position) => {
      const variable = this.declaredBy(parameter);
      if (!variable || !isChanging(position)) return;
      const count = partNamed("length");
      if (isKept) plan.shared ??= new Variable("arguments_shared", owner, node, node);
      variable.mirror = { whole: plan.shared ?? whole, count, position, isKept };
      for (const reference of variable.references)
        for (const used of [variable.mirror.whole, count]) this.capture(reference, used);
    });
  }

  private declare(name: string, { declaration, scope }: Resolution): Variable {
    return memoize(this.byDeclaration, declaration, () => {
      const made = new Variable(name, ownerOf(scope), scope, declaration);
      memoize(this.byScope, scope, (): Variable[] => []).push(made);
      const shadowed = isVar(declaration) && ts.isBlock(scope) ? scopeOf(scope.parent).get(name) : undefined;
      if (shadowed && shadowed !== scope.parent)
        made.parameter = this.declare(name, { declaration: shadowed, scope: scope.parent });
      return made;
    });
  }

  private refer(reference: ts.Node, variable: Variable): void {
    this.byReference.set(reference, variable);
    variable.references.push(reference);
    this.capture(reference, variable);
  }

  private capture(reference: ts.Node, variable: Variable): void {
    for (let user = ownerOf(reference); user !== variable.owner; ) {
      memoize(this.captured, user, () => new Set<Variable>()).add(variable);
      const outer = ownerOf(user.parent);
      if (outer === variable.owner) variable.capturers.add(user);
      user = outer;
    }
  }

  /** Makes each declared function as late as possible, when more of what it captures has its value. */
  private planHoisting(scope: ts.Node, variables: Variable[]): void {
    const waiting = new Set(variables.filter(({ declaration }) => ts.isFunctionDeclaration(declaration)));
    if (waiting.size === 0) return;
    const isStatement = ({ parent }: ts.Node): boolean =>
      parent === scope || (ts.isCaseOrDefaultClause(parent) && parent.parent === scope);
    const usedBy = new Map<ts.Node | undefined, Set<Variable>>();
    for (const variable of waiting) {
      for (const reference of variable.references)
        memoize(usedBy, ts.findAncestor(reference, isStatement), () => new Set()).add(variable);
    }
    const hoistUsedBy = (user: ts.Node, place: ts.Node): void => {
      for (const variable of usedBy.get(user) ?? []) {
        if (!waiting.delete(variable)) continue;
        hoistUsedBy(variable.declaration, place);
        const list = memoize(this.hoisted, place, (): ts.FunctionDeclaration[] => []);
        this.creationTimes.set(
          variable.declaration,
          place.pos + HOIST_STEP * list.push(variable.declaration as ts.FunctionDeclaration),
        );
      }
    };
    for (const statement of statementsOf(scope)) {
      const user = ts.isFunctionDeclaration(statement) ? impliedVar(statement)?.parent : statement;
      if (user) hoistUsedBy(user, ts.isCaseBlock(scope) ? scope : statement);
    }
  }

  private creationTime(closure: ts.Node): number {
    // A class makes its members together with itself.
    if (ts.isClassElement(closure) && ts.isClassLike(closure.parent)) return this.creationTime(closure.parent);
    return ts.isFunctionDeclaration(closure) ? (this.creationTimes.get(closure) ?? Infinity) : closure.getStart() + 0.5;
  }

  private findEarlyUses(variable: Variable): void {
    const { declaration, references, capturers, earlyReferences } = variable;
    if (isVar(declaration)) return;
    if (ts.isFunctionDeclaration(declaration)) {
      const readyTime = this.creationTime(declaration);
      variable.isEarly = [...capturers].some(
        (closure) => this.creationTime(closure) <= readyTime && readyTime < Infinity,
      );
      return;
    }
    for (const reference of references) {
      const closure = capturers.size > 0 ? ts.findAncestor(reference, (node) => capturers.has(node)) : undefined;
      // A parameter property refers to its parameter by the declaration's own name.
      const isOwnName = reference === (declaration as ts.NamedDeclaration).name;
      const time = closure ? this.creationTime(closure) : reference.end - 0.5;
      if (!isOwnName && !hasRun(variable, closure ?? reference, time)) earlyReferences.add(reference);
    }
    variable.isEarly = earlyReferences.size > 0;
  }

  private mayFollow(write: ts.Node, closure: ts.Node, { scope, owner }: Variable): boolean {
    if (ownerOf(write) !== owner) return true;
    // Each turn of a `for (let ...)` has a new variable, and begins with the incrementor.
    const incrementor = ts.isForStatement(scope) ? scope.incrementor : undefined;
    if (incrementor && contains(incrementor, closure)) return true;
    if (incrementor && contains(incrementor, write)) return false;
    const isRepeated = (node: ts.Node): boolean | "quit" => (node === scope ? "quit" : goesBack(node, closure));
    return endOfWrite(write, owner) > this.creationTime(closure) || ts.findAncestor(write, isRepeated) !== undefined;
  }

  private chooseStorage(variable: Variable): void {
    if (isModuleScope(variable.scope)) return;
    this.findEarlyUses(variable);
    const closures = [...variable.capturers];
    const writes = closures.length > 0 ? variable.references.filter(isWritten) : [];
    variable.isBoxed =
      variable.isEarly || closures.some((closure) => writes.some((write) => this.mayFollow(write, closure, variable)));
    variable.isAccumulator = closures.length === 0 && !variable.isBoxed && accumulates(variable);
  }
}

const analyzed = new WeakMap<ts.SourceFile, FileVariables>();

export function variablesOf(node: ts.Node): FileVariables {
  const file = node.getSourceFile();
  return memoize(analyzed, file, () => new FileVariables(file));
}

const setOnce = new WeakMap<ts.Node, boolean>();

/** Whether a node declares a top-level variable, outside the library, that nothing but its initialiser sets. */
export function isSetOnce(node: ts.Node): node is ts.VariableDeclaration {
  if (!ts.isVariableDeclaration(node) || !node.initializer) return false;
  return memoize(setOnce, node, () => {
    const { name, parent: list } = node;
    const file = list.parent.parent;
    if (!ts.isIdentifier(name) || !ts.isVariableStatement(list.parent) || !ts.isSourceFile(file)) return false;
    if (sourceOf(file).isLibrary || scopeOf(file).get(name.text) !== node) return false;
    const references = variablesOf(node).declaredBy(node)?.references ?? [];
    return references.every((reference) => reference === name || !isWritten(reference));
  });
}

// What each name stands for, outside a function's own variables.

import { basename, join } from "node:path";
import { ts } from "ts-morph";
import type { Diagnostics, Refusal } from "../ir/diagnostic.ts";
import type { Block, Body, Class, Constant, Global, Instruction, IrFunction, Native, Settings } from "../ir/ir.ts";
import { symbolName } from "../ir/names.ts";
import { memoize } from "../memoize.ts";
import { isAtTopLevel } from "./class-syntax.ts";
import { declareClass, isFixedClass } from "./classes.ts";
import { idleModules } from "./loading/idle-modules.ts";
import { builtInRequiredBy, commonJsName } from "./lower/common-js.ts";
import type { Context } from "./lower/context.ts";
import { lowerValue } from "./lower/expressions.ts";
import { declareFunction, syntheticFunction } from "./lower/functions.ts";
import { blockOf, hostOf } from "./merging.ts";
import { ModuleTiming } from "./module-timing.ts";
import { type Entity, type Module, Modules } from "./modules.ts";
import { enumMember, enumNamespace, heldVariable, moduleNamespace } from "./namespaces.ts";
import { declareNative } from "./natives.ts";
import type { LoadedProgram } from "./project.ts";
import { storesByName } from "./replacements.ts";
import { modulesOnDemand, runningOrder, type ScheduledModule } from "./running-order.ts";
import { LIBRARY_ROOT, libraryFile, sourceOf } from "./sources.ts";
import { constantKey, inferredName, isConst, isVar, Kind, namesGlobal, propertyName, unwrap } from "./syntax.ts";
import { StaticTypes } from "./types.ts";
import { isSetOnce, variablesOf } from "./variables.ts";

export interface GlobalBinding {
  kind: "global";
  global: Global;
  /** For a value that is computed on first use. */
  lazy?: { isReady: Global; initialize: IrFunction };
}

export interface Namespace {
  kind: "namespace";
  name: string;
  member(name: string): Binding | undefined;
  isBuiltIn: boolean;
  /** The namespace as an object, for code that uses it as a value. */
  asValue: () => Binding;
}

export type Binding =
  | { kind: "constant"; value: Constant }
  | GlobalBinding
  | { kind: "function"; function: IrFunction; overload?: (variant: number | "quoted") => Binding | undefined }
  | { kind: "accessor"; getter: IrFunction; setter: IrFunction | undefined }
  | { kind: "class"; class: Class }
  | { kind: "prototype"; class: Class }
  | { kind: "symbol"; name: string }
  | Namespace
  | { kind: "native"; native: Native }
  | { kind: "intrinsic"; name: string; node: ts.Node }
  | { kind: "unsupported"; refusals: Refusal[] };

const CONSTANTS = new Map<string, Constant>([
  ["undefined", undefined],
  ["NaN", Number.NaN],
  ["Infinity", Number.POSITIVE_INFINITY],
]);

const FOLDS = new Map<ts.SyntaxKind, (a: number, b: number) => number>([
  [Kind.PlusToken, (a, b) => a + b],
  [Kind.MinusToken, (a, b) => a - b],
  [Kind.AsteriskToken, (a, b) => a * b],
  [Kind.SlashToken, (a, b) => a / b],
  [Kind.AsteriskAsteriskToken, (a, b) => a ** b],
  [Kind.LessThanLessThanToken, (a, b) => a << b],
  [Kind.BarToken, (a, b) => a | b],
]);

/** A name, or a global through the global object. A longer path would lead back to the question of what is replaced. */
function namesNamespace(expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (!ts.isPropertyAccessExpression(node)) return ts.isIdentifier(node);
  return namesGlobal(unwrap(node.expression), "globalThis") || namesGlobal(unwrap(node.expression), "global");
}

/** Turns a freshly lowered function into a body. Functions are lowered on demand, so the pipeline hands this in. */
export type FinishBody = (name: string, entry: Block) => Body;

export class Bindings {
  /** How many pattern literals have been met at the top of a module. */
  topLevelPatterns = 0;
  readonly entry: ts.SourceFile;
  readonly entryPath: string;
  /** The project's `useDefineForClassFields`. */
  readonly definesFields: boolean;
  readonly options: ts.CompilerOptions;
  readonly diagnostics: Diagnostics;
  readonly finishBody: FinishBody;
  readonly settings: Settings;
  readonly types: StaticTypes;
  readonly modules: Modules;
  readonly order: ScheduledModule[];
  readonly onDemand: Map<ts.SourceFile, ScheduledModule>;
  readonly idle: Set<ts.SourceFile>;
  private readonly timing: ModuleTiming;
  private readonly stores: Map<string, ts.Expression[]>;
  readonly importMetas = new Map<ts.SourceFile, GlobalBinding>();
  /** For each constant that needs no storage, a variable without a value, which is set where it is declared. */
  private readonly markers = new Map<Entity, Global>();
  private readonly settledVars = new Map<Entity, Binding>();
  private symbolCount = 0;
  private readonly known = new Map<Entity, Binding | null>();

  constructor(
    { entry, program, loader }: LoadedProgram,
    diagnostics: Diagnostics,
    finishBody: FinishBody,
    settings: Settings,
  ) {
    const checker = program.getTypeChecker();
    this.definesFields = program.getCompilerOptions().useDefineForClassFields !== false;
    this.options = program.getCompilerOptions();
    this.finishBody = finishBody;
    this.settings = settings;
    this.entry = entry;
    this.entryPath = entry.fileName;
    this.diagnostics = diagnostics;
    this.types = new StaticTypes(checker);
    this.modules = new Modules(checker, loader);
    this.order = runningOrder(this.modules, entry);
    const { found, roots } = modulesOnDemand(this.modules, this.order);
    this.onDemand = found;
    const files = [...this.order.map(({ file }) => file), ...found.keys()];
    this.idle = idleModules(this.modules, roots, files);
    this.stores = storesByName(files.filter((file) => !this.idle.has(file)));
    this.timing = new ModuleTiming([...this.order, ...this.onDemand.values()]);
  }

  of(entity: Entity | undefined): Binding | undefined {
    if (entity === undefined) return undefined;
    return memoize(this.known, entity, () => this.declare(entity) ?? null) ?? undefined;
  }

  /** An export of a library file. */
  library(path: string, name: string): Binding | undefined {
    return this.of(this.modules.exported(libraryFile(join(LIBRARY_ROOT, path)), name));
  }

  get globalObject(): Namespace {
    return this.of(libraryFile(join(LIBRARY_ROOT, "globals.ts"))) as Namespace;
  }

  /** Whether the program may put something else in the place of a built-in namespace's function or class. */
  isReplaced(name: string, owner = this.globalObject): boolean {
    const stores = owner.isBuiltIn ? this.stores.get(name) : undefined;
    const kind = stores && owner.member(name)?.kind;
    if (kind !== "function" && kind !== "class" && kind !== "native") return false;
    return (stores as ts.Expression[]).some((store) => namesNamespace(store) && this.resolve(store) === owner);
  }

  supportFunction(name: string): IrFunction {
    return this.libraryFunction("core/support.ts", name);
  }

  libraryFunction(path: string, name: string): IrFunction {
    return (this.library(path, name) as Binding & { kind: "function" }).function;
  }

  supportClass(name: string): Class {
    return classBehind(this.library("core/support.ts", name)) as Class;
  }

  /** What an expression names, if that is known without running anything. */
  resolve(expression: ts.Expression): Binding | undefined {
    const node = unwrap(expression);
    if (ts.isIdentifier(node)) return this.resolveIdentifier(node);
    const required = ts.isCallExpression(node) ? builtInRequiredBy(this, node) : undefined;
    if (required) return required;
    if (ts.isClassExpression(node) || ts.isCallExpression(node)) return isAtTopLevel(node) ? this.of(node) : undefined;
    const symbol = ts.isPropertyAccessExpression(node) ? constantKey(node) : undefined;
    if (symbol !== undefined) return { kind: "symbol", name: symbol };
    const name = ts.isPropertyAccessExpression(node)
      ? node.name.text
      : ts.isElementAccessExpression(node)
        ? constantKey(node.argumentExpression)
        : undefined;
    if (name === undefined) return undefined;
    const owner = this.resolve((node as ts.AccessExpression).expression);
    const irClass = name === "prototype" ? classBehind(owner) : undefined;
    if (irClass) return { kind: "prototype", class: irClass };
    if (owner?.kind !== "namespace") return undefined;
    if (!sourceOf(node).isLibrary && this.isReplaced(name, owner)) return undefined;
    // A built-in's export `call` is what calling it runs. `X.call` is the method that every function has.
    return name === "call" && classBehind(owner) ? undefined : owner.member(name);
  }

  /** The name of a member, if it is known without running anything. */
  keyOf(name: ts.PropertyName): string | undefined {
    if (!ts.isComputedPropertyName(name)) return propertyName(name);
    const constant = this.constant(name.expression);
    const binding = constant ? undefined : this.resolve(name.expression);
    return constant ? `${constant.value}` : binding?.kind === "symbol" ? binding.name : undefined;
  }

  /**
   * A top-level `var` that is set once, as bundlers write constants and classes, is a constant to the code that surely
   * runs after that. Other code reads the variable itself, which may still be undefined.
   */
  settled(declaration: ts.VariableDeclaration): Binding {
    return memoize(this.settledVars, declaration, () => {
      const own = this.of(declaration) as Binding;
      if (own.kind !== "global") return own;
      const global = { name: own.global.name, source: own.global.source };
      // A variable that is defined by itself must not send this into a loop.
      this.settledVars.set(declaration, own);
      return this.fixedMeaning(declaration.initializer as ts.Expression) ?? { kind: "global", global };
    });
  }

  markerOf(entity: Entity | undefined): Global | undefined {
    this.of(entity);
    return entity && this.markers.get(entity);
  }

  /** Whether an expression names a module's variable whose declaration has run by then. */
  isSurelyDeclared(node: ts.Expression): boolean {
    const entity = sourceOf(node).isLibrary ? undefined : this.modules.named(node);
    return entity !== undefined && this.timing.surelyFollows(node, entity);
  }

  /** The markers of the constants that a name, or a path of names, passes through, and may do so too early. */
  declarationsBehind(expression: ts.Expression): Global[] {
    const node = unwrap(expression);
    if (sourceOf(node).isLibrary) return [];
    const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    const marker = this.markerOf(this.modules.named(node));
    return [
      ...(isAccess ? this.declarationsBehind(node.expression) : []),
      ...(marker && !this.isSurelyDeclared(node) ? [marker] : []),
    ];
  }

  /** The value of an expression made of literals, and of constants that are and that have been declared. */
  constant(expression: ts.Expression): { value: Constant } | undefined {
    const node = unwrap(expression);
    if (ts.isStringLiteralLike(node)) return { value: node.text };
    if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
    if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword)
      return { value: node.kind === Kind.TrueKeyword };
    if (node.kind === Kind.NullKeyword) return { value: null };
    if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.MinusToken) {
      const value = this.constant(node.operand)?.value;
      return typeof value === "number" ? { value: -value } : undefined;
    }
    if (ts.isBinaryExpression(node)) {
      const fold = FOLDS.get(node.operatorToken.kind);
      const [a, b] = fold ? [this.constant(node.left)?.value, this.constant(node.right)?.value] : [];
      return fold && typeof a === "number" && typeof b === "number" ? { value: fold(a, b) } : undefined;
    }
    const binding = this.resolve(node);
    return binding?.kind === "constant" && this.declarationsBehind(node).length === 0 ? binding : undefined;
  }

  lazyGlobal(name: string, node: ts.Node, compute: (context: Context) => Instruction): GlobalBinding {
    const source = sourceOf(node);
    const global = { name, source, isLazy: true };
    const isReady = { name: `${name}_ready`, source, initial: { value: false } };
    const initialize = syntheticFunction(this, `${name}_init`, node, 0, (context) => {
      const { builder } = context;
      builder.emit({ op: "setGlobal", global, initializes: true }, compute(context));
      builder.emit({ op: "setGlobal", global: isReady, initializes: false }, builder.constant(true));
    });
    return { kind: "global", global, lazy: { isReady, initialize } };
  }

  /** The storage of a module's variable or a static field. The library's is set on first use, so unused ones vanish. */
  storage(name: string, node: ts.Node, initializer: ts.Expression | undefined): GlobalBinding {
    const source = sourceOf(node);
    const initial = initializer ? this.constant(initializer) : { value: undefined };
    if (initial || !initializer || !source.isLibrary) return { kind: "global", global: { name, source, initial } };
    return this.lazyGlobal(name, node, (context) => lowerValue(context, initializer));
  }

  private resolveIdentifier(node: ts.Identifier): Binding | undefined {
    if (!variablesOf(node).isOuterName(node)) return undefined;
    const entity = this.modules.lookUp(node.text, node);
    const settled =
      entity && isSetOnce(entity) && isVar(entity) && this.timing.surelyFollows(node, entity) && this.settled(entity);
    if (entity) return settled || this.of(entity);
    const given = commonJsName(this, node);
    if (given) return given;
    if (CONSTANTS.has(node.text)) return { kind: "constant", value: CONSTANTS.get(node.text) };
    return node.text === "globalThis" || node.text === "global" ? this.globalObject : this.global(node.text, node);
  }

  private global(name: string, user: ts.Node): Binding | undefined {
    return this.isReplaced(name) && !sourceOf(user).isLibrary ? undefined : this.globalObject.member(name);
  }

  /** What `require` gives for one of the library's modules, which has no code to run. */
  private builtInBehind(specifier: ts.Expression | undefined): Binding | undefined {
    const file = specifier && this.modules.loader.required(specifier);
    return file && sourceOf(file).isLibrary ? this.of(this.modules.exported(file, "default")) : undefined;
  }

  /** A `var` that only ever holds one of the library's modules. */
  private requiredInto({ initializer }: ts.VariableDeclaration | ts.BindingElement): Binding | undefined {
    const isRequired = initializer && ts.isCallExpression(initializer) && isSetOnce(initializer.parent);
    return isRequired ? builtInRequiredBy(this, initializer) : undefined;
  }

  private declareAlias(node: ts.ImportEqualsDeclaration): Binding | undefined {
    const { moduleReference: reference } = node;
    if (!ts.isExternalModuleReference(reference)) return this.resolveAlias(reference);
    return this.builtInBehind(reference.expression) ?? this.variable(node.name.text, node, undefined);
  }

  private resolveAlias(name: ts.EntityName): Binding | undefined {
    if (ts.isIdentifier(name)) return this.resolveIdentifier(name);
    const owner = this.resolveAlias(name.left);
    return owner?.kind === "namespace" ? owner.member(name.right.text) : undefined;
  }

  private declare(entity: Entity): Binding | undefined {
    if (ts.isSourceFile(entity) || ts.isModuleBlock(entity)) return moduleNamespace(entity, this);
    if (ts.isStringLiteral(entity)) return { kind: "unsupported", refusals: [this.modules.loader.refusal(entity)] };
    const host = ts.isModuleDeclaration(entity) || ts.isEnumDeclaration(entity) ? hostOf(entity) : entity;
    if (host !== entity) return this.of(host);
    if (ts.isModuleDeclaration(entity)) return this.of(blockOf(entity));
    if (ts.isEnumMember(entity)) return enumMember(entity, this);
    if (ts.isImportEqualsDeclaration(entity)) return this.declareAlias(entity);
    if (ts.isEnumDeclaration(entity)) return enumNamespace(entity, this);
    if (ts.isClassLike(entity)) return this.declareTopClass(entity);
    if (ts.isPropertyAssignment(entity)) return this.declareJsonProperty(entity);
    if (ts.isCallExpression(entity)) return this.declareSymbol(entity);
    if (ts.isFunctionDeclaration(entity)) return this.declareTopFunction(entity);
    if (ts.isExportAssignment(entity) || ts.isExpressionStatement(entity))
      return this.variable("default", entity, entity.expression);
    if (!ts.isVariableDeclaration(entity) && !ts.isBindingElement(entity)) return undefined;
    const held = heldVariable(entity, this);
    if (held) return held;
    const name = inferredName(entity);
    if (isVar(entity)) return this.requiredInto(entity) ?? this.storage(name, entity, undefined);
    if (ts.isBindingElement(entity)) return { kind: "global", global: { name, source: sourceOf(entity) } };
    // A constant that is defined by itself must not send this into a loop.
    this.known.set(entity, { kind: "global", global: { name, source: sourceOf(entity) } });
    const { initializer } = entity;
    const fixed = initializer && isConst(entity) ? this.fixedMeaning(initializer) : undefined;
    if (!fixed) return this.variable(name, entity, initializer);
    if (!sourceOf(entity).isLibrary) this.markers.set(entity, { name, source: sourceOf(entity) });
    return fixed;
  }

  private declareJsonProperty(node: ts.PropertyAssignment): Binding {
    const { global } = this.of(node.parent.parent) as GlobalBinding;
    const name = propertyName(node.name) as string;
    const read = ({ builder }: Context): Instruction => builder.field(builder.emit({ op: "getGlobal", global }), name);
    return { kind: "accessor", getter: syntheticFunction(this, name, node, 0, read), setter: undefined };
  }

  private fixedMeaning(initializer: ts.Expression): Binding | undefined {
    const alias = this.resolve(initializer);
    if (alias) return alias.kind === "global" || alias.kind === "accessor" ? undefined : alias;
    const constant = this.constant(initializer);
    return constant && { kind: "constant", value: constant.value };
  }

  /** The user's variable has no value until its declaration runs. */
  private variable(name: string, node: ts.Node, initializer: ts.Expression | undefined): GlobalBinding {
    const source = sourceOf(node);
    return source.isLibrary ? this.storage(name, node, initializer) : { kind: "global", global: { name, source } };
  }

  private declareTopClass(node: ts.ClassLikeDeclaration): Binding {
    const source = sourceOf(node);
    const global = { name: inferredName(node), source };
    // A class that extends itself must not send this into a loop.
    let binding: Binding = { kind: "global", global };
    this.known.set(node, binding);
    if (!isFixedClass(node, this)) return binding;
    if (!source.isLibrary) this.markers.set(node, global);
    declareClass(node, this, (irClass) => {
      binding = { kind: "class", class: irClass };
      this.known.set(node, binding);
    });
    return binding;
  }

  /** A call of `Symbol` that runs at most once has a value that is known when compiling. */
  private declareSymbol({ expression, arguments: [text] }: ts.CallExpression): Binding | undefined {
    const description = namesGlobal(expression, "Symbol")
      ? text
        ? this.constant(text)
        : { value: undefined }
      : undefined;
    if (!description || (description.value !== undefined && typeof description.value !== "string")) return undefined;
    return { kind: "symbol", name: symbolName(description.value, `${++this.symbolCount}`) };
  }

  private declareTopFunction(node: ts.FunctionDeclaration): Binding {
    const { path, isLibrary } = sourceOf(node);
    const name = inferredName(node);
    if (!node.body) {
      if (isLibrary && basename(path) === "intrinsics.ts") return { kind: "intrinsic", name, node };
      const refusals: Refusal[] = [];
      const native = declareNative(node, refusals);
      return refusals.length > 0 ? { kind: "unsupported", refusals } : { kind: "native", native };
    }
    if (variablesOf(node).isReassigned(node)) {
      const declared = declareFunction(node, this);
      return this.lazyGlobal(name, node, ({ builder }) => builder.emit({ op: "functionValue", function: declared }));
    }
    const overload = (variant: number | "quoted"): Binding | undefined =>
      this.of(this.modules.exported(node.parent as Module, `${name}$${variant}`));
    return { kind: "function", function: declareFunction(node, this), overload: isLibrary ? overload : undefined };
  }
}

/** The class that `extends` or `instanceof` means by a binding. */
export function classBehind(binding: Binding | undefined): Class | undefined {
  if (binding?.kind === "namespace") return binding.isBuiltIn ? classBehind(binding.member("prototype")) : undefined;
  return binding?.kind === "class" ? binding.class : undefined;
}

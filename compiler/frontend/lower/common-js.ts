// The five names that CommonJS gives a file. The file's own variables are those of a module like any other. A call of
// `require` with a literal is a direct call of that module, and only other uses need `require` as a function.

import { dirname, relative } from "node:path";
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { PROTOTYPE } from "../../ir/names.ts";
import { PERMANENT, QUIET, READ_ONLY } from "../../lib/constants.ts";
import { memoize } from "../../memoize.ts";
import type { Binding, Bindings, GlobalBinding } from "../bindings.ts";
import { type ExportDefinition, exportDefinitions, madeIntoNamespace } from "../loading/compiled-idioms.ts";
import {
  COMMON_JS_NAMES,
  createsOwnRequire,
  isModuleExports,
  linksOf,
  literalArgument,
  namesCreatedRequire,
} from "../loading/links.ts";
import { scopeOf } from "../scopes.ts";
import { sourceOf } from "../sources.ts";
import { isVar, namesGlobal, unwrap } from "../syntax.ts";
import { isSetOnce } from "../variables.ts";
import type { Context } from "./context.ts";
import { lowerRaw } from "./expressions.ts";
import { lowerClosure, receiveArguments, syntheticFunction } from "./functions.ts";
import { lowerReturn } from "./jumps.ts";
import { lowerComputedName, lowerRequire } from "./loading.ts";
import { initializeGlobal } from "./patterns.ts";
import { readBinding } from "./references.ts";

const known = new WeakMap<ts.SourceFile, Map<string, GlobalBinding>>();

/** The way from the entry's folder to a file, or undefined for the entry. */
export function pathFromEntry({ bindings, builder }: Context, file: ts.SourceFile): Instruction {
  const { entryPath } = bindings;
  return builder.constant(file.fileName === entryPath ? undefined : relative(dirname(entryPath), file.fileName));
}

function objectOf({ builder }: Context, fields: Record<string, Instruction>): Instruction {
  return builder.emitAll({ op: "newObject", keys: Object.keys(fields) }, Object.values(fields));
}

/** A function of a module's name, which chooses among those that the file spells out. */
function chooser(context: Context, file: ts.SourceFile, name: string, answer: typeof lowerRequire): Instruction {
  const choose = syntheticFunction(context.bindings, name, file, 1, (inner) => {
    const { builder } = inner;
    const wanted = builder.hold(receiveArguments(inner, 1)[0]);
    for (const [text, specifier] of new Map(linksOf(file).required.map((literal) => [literal.text, literal]))) {
      const matches = builder.equals(builder.get(wanted), builder.constant(text));
      builder.when(matches, () => lowerReturn(inner, answer(inner, specifier)));
    }
    return inner.support("moduleNotFound", builder.get(wanted));
  });
  return context.builder.emit({ op: "newClosure", function: Object.assign(choose, { sort: "Function", arity: 1 }) });
}

function lowerResolve(context: Context, specifier: ts.Expression): Instruction {
  const file = context.bindings.modules.loader.required(specifier);
  const name = context.builder.constant((specifier as ts.StringLiteral).text);
  if (!file) return context.support("moduleNotFound", name);
  return sourceOf(file).isLibrary ? name : context.support("fileName", pathFromEntry(context, file));
}

function makeRequire(context: Context, file: ts.SourceFile): Instruction {
  const { bindings, builder } = context;
  const require = chooser(context, file, "require", lowerRequire);
  const hasMain = bindings.modules.loader.formatOf(bindings.entry) !== "module";
  const members = {
    resolve: chooser(context, file, "resolve", lowerResolve),
    main: hasMain ? read(context, bindings.entry, "module") : builder.constant(undefined),
  };
  for (const [name, value] of Object.entries(members)) builder.emit({ op: "setField", name }, require, value);
  context.support("addLoaderParts", require);
  return require;
}

function definedValue(context: Context, { getter }: ExportDefinition): Instruction {
  const { builder } = context;
  if (!getter) return builder.constant(true);
  return context.support("accessorOf", lowerClosure(context, getter), builder.constant(undefined));
}

function defineExport(context: Context, exports: Instruction, definition: ExportDefinition): void {
  const value = definedValue(context, definition);
  context.builder.emit({ op: "setIndex", reach: "own" }, exports, context.builder.constant(definition.name), value);
}

function makeExports(context: Context, file: ts.SourceFile): Instruction {
  const isCommonJs = context.bindings.modules.loader.formatOf(file) === "commonjs";
  const early = isCommonJs ? [...exportDefinitions(file).values()].filter(({ isAtBirth }) => isAtBirth) : [];
  const promised = early.map(({ name, getter }) => ({
    name,
    attributes: getter ? PERMANENT : PERMANENT | QUIET | READ_ONLY,
  }));
  const exports = context.builder.emit({ op: "newObject", keys: [], promised });
  for (const definition of early) defineExport(context, exports, definition);
  return exports;
}

/** Returns whether the statement was one with which compilers define an export. */
export function lowerExportDefinition(context: Context, statement: ts.ExpressionStatement): boolean {
  const file = statement.parent;
  if (!ts.isSourceFile(file) || context.bindings.modules.loader.formatOf(file) !== "commonjs") return false;
  const definition = exportDefinitions(file).get(statement);
  if (definition && !definition.isAtBirth) defineExport(context, read(context, file, "exports"), definition);
  return definition !== undefined;
}

const parentUsers = new WeakMap<ts.SourceFile, boolean>();

/** Only such a file's `module` has a parent, since that makes the whole `module` of each file that requires it. */
function usesParent(file: ts.SourceFile): boolean {
  return memoize(parentUsers, file, () =>
    linksOf(file).names.some(
      ({ text, parent }) => text === "module" && ts.isPropertyAccessExpression(parent) && parent.name.text === "parent",
    ),
  );
}

/** Most files use nothing of `module` but `exports`, and the rest would link the code for paths. */
function hasWholeModule({ entry, modules: { loader } }: Bindings, file: ts.SourceFile): boolean {
  const isPlain = (name: ts.Identifier): boolean =>
    name.text !== "module" || isModuleExports(name) || ts.isTypeOfExpression(name.parent);
  const { names, required } = linksOf(file);
  const isParent = required.some((specifier) => {
    const child = loader.required(specifier);
    return child !== undefined && usesParent(child);
  });
  return file === entry || isParent || !names.every(isPlain);
}

function makeModule(context: Context, file: ts.SourceFile): Instruction {
  const { bindings, builder } = context;
  const isEntry = file === bindings.entry;
  const exports = makeExports(context, file);
  if (!hasWholeModule(bindings, file)) return objectOf(context, { exports });
  const filename = read(context, file, "__filename");
  return objectOf(context, {
    [PROTOTYPE]: builder.emit({ op: "prototypeValue", class: bindings.supportClass("CommonJsModule") }),
    id: isEntry ? builder.constant(".") : filename,
    path: read(context, file, "__dirname"),
    exports,
    filename,
    loaded: builder.constant(false),
    ...(isEntry || usesParent(file) ? { parent: builder.constant(isEntry ? null : undefined) } : {}),
    require: chooser(context, file, "require", lowerRequire),
  });
}

/** Runs before `require` in one file loads another. */
export function adopt(context: Context, child: ts.SourceFile, parent: ts.SourceFile): void {
  if (usesParent(child))
    context.support("adoptModule", read(context, child, "module"), read(context, parent, "module"));
}

/** Lists a module in `require.cache`, if the program can see that. */
export function noteRequired(context: Context, file: ts.SourceFile): void {
  context.builder.when(context.support("maySeeLoader"), () =>
    context.support("noteRequired", pathFromEntry(context, file)),
  );
}

function declare(bindings: Bindings, file: ts.SourceFile, name: string): GlobalBinding {
  if (name === "exports" || name === "this") return { kind: "global", global: { name, source: sourceOf(file) } };
  return bindings.lazyGlobal(name, file, (context) => {
    if (name === "module") return makeModule(context, file);
    if (name === "require") return makeRequire(context, file);
    return context.support(name === "__filename" ? "fileName" : "folderName", pathFromEntry(context, file));
  });
}

function variable(bindings: Bindings, file: ts.SourceFile, name: string): GlobalBinding {
  const variables = memoize(known, file, () => new Map<string, GlobalBinding>());
  return memoize(variables, name, () => declare(bindings, file, name));
}

function read(context: Context, file: ts.SourceFile, name: string): Instruction {
  const binding = variable(context.bindings, file, name);
  if (binding.lazy) return readBinding(context, binding, file);
  return context.builder.emit({ op: "getGlobal", global: binding.global, isReady: true });
}

/** What a name that the file does not declare means, if it is one of CommonJS's. */
export function commonJsName(bindings: Bindings, name: ts.Identifier): Binding | undefined {
  const file = name.getSourceFile();
  const isGiven = COMMON_JS_NAMES.includes(name.text) && bindings.modules.loader.formatOf(file) !== "module";
  return isGiven ? variable(bindings, file, name.text) : undefined;
}

export function exportsOf(context: Context, file: ts.SourceFile): Instruction {
  return context.builder.field(read(context, file, "module"), "exports");
}

export function setExports(context: Context, file: ts.SourceFile, value: Instruction): void {
  context.builder.emit({ op: "setField", name: "exports" }, read(context, file, "module"), value);
}

export function topLevelThis(context: Context, file: ts.SourceFile): Instruction {
  const isCommonJs = context.bindings.modules.loader.formatOf(file) === "commonjs";
  return isCommonJs ? read(context, file, "this") : context.builder.constant(undefined);
}

/** The names are parameters in Node, so a `var` of the same name starts with their value. */
export function setUpCommonJs(context: Context, file: ts.SourceFile): void {
  const { bindings, builder } = context;
  const usesExports = linksOf(file).names.some(({ text }) => text === "exports");
  if (usesExports || bindings.modules.loader.formatOf(file) === "commonjs") {
    const exports = exportsOf(context, file);
    for (const name of ["exports", "this"])
      builder.emit({ op: "setGlobal", global: variable(bindings, file, name).global, initializes: true }, exports);
  }
  if (bindings.modules.loader.formatOf(file) === "commonjs" && hasWholeModule(bindings, file)) {
    if (file === bindings.entry) noteRequired(context, file);
    context.resultOf = (value) => {
      builder.emit({ op: "setField", name: "loaded" }, read(context, file, "module"), builder.constant(true));
      return value;
    };
  }
  for (const name of COMMON_JS_NAMES) {
    const declaration = scopeOf(file).get(name);
    if (declaration && isVar(declaration)) initializeGlobal(context, declaration, read(context, file, name));
  }
}

function namesRequire({ modules }: Bindings, callee: ts.Expression): boolean {
  if (namesGlobal(callee, "require")) return modules.loader.formatOf(callee.getSourceFile()) !== "module";
  return createsOwnRequire(callee) || namesCreatedRequire(callee);
}

/** The library's module behind a call of `require`, which has no code to run, or behind a helper's copy of that. */
export function builtInRequiredBy(bindings: Bindings, call: ts.CallExpression): Binding | undefined {
  const inner = isSetOnce(call.parent) ? madeIntoNamespace(call) : undefined;
  const specifier = requiredBy(bindings, inner ?? call);
  const file = specifier && bindings.modules.loader.required(specifier);
  if (!file || !sourceOf(file).isLibrary) return undefined;
  return bindings.of(inner ? file : bindings.modules.exported(file, "default"));
}

function requiredBy(bindings: Bindings, call: ts.CallExpression): ts.StringLiteralLike | undefined {
  const specifier = literalArgument(call);
  return specifier && namesRequire(bindings, unwrap(call.expression)) ? specifier : undefined;
}

/** Returns nothing for a call that is neither of `require` nor of `createRequire`. */
export function lowerCommonJsCall(context: Context, call: ts.CallExpression): Instruction | undefined {
  if (context.source.isLibrary) return undefined;
  const builtIn = builtInRequiredBy(context.bindings, call);
  if (builtIn) return readBinding(context, builtIn, call);
  if (createsOwnRequire(call)) return read(context, call.getSourceFile(), "require");
  if (!namesRequire(context.bindings, unwrap(call.expression))) return undefined;
  const specifier = literalArgument(call);
  if (specifier) return lowerRequire(context, specifier);
  const name = call.arguments.length > 0 ? lowerRaw(context, call.arguments[0]) : context.builder.constant(undefined);
  return lowerComputedName(context, call, name, lowerRequire, "MODULE_NOT_FOUND");
}

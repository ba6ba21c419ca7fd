// Running modules: in the program's fixed order, and on demand for `require` and `import()`. A module that can be asked
// for while the program runs has a flag that says whether it has started.
import { parse } from "node:path";
import type { ts } from "ts-morph";
import type { Global, Instruction, IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import type { Bindings } from "../bindings.ts";
import { literalArgument } from "../loading/links.ts";
import { candidatesOf } from "../loading/name-patterns.ts";
import { isJson } from "../modules.ts";
import { awaitsAtTopLevel, runningOrder } from "../running-order.ts";
import { sourceOf } from "../sources.ts";
import { moduleTitle } from "../titles.ts";
import { adopt, exportsOf, noteRequired, setUpCommonJs } from "./common-js.ts";
import type { Context } from "./context.ts";
import { lowerAwait, startCoroutine } from "./coroutines.ts";
import { lowerRaw } from "./expressions.ts";
import { receiveArguments, syntheticFunction } from "./functions.ts";
import { checkLinks } from "./import-checks.ts";
import { guard, lowerReturn, rethrow } from "./jumps.ts";
import { readBinding } from "./references.ts";
import { lowerBlock } from "./statements.ts";

const runners = new WeakMap<ts.SourceFile, IrFunction>();

const nameOf = (file: ts.SourceFile): string => parse(file.fileName).name;

function moduleBody(bindings: Bindings, file: ts.SourceFile): IrFunction {
  const body = syntheticFunction(bindings, `${nameOf(file)}_module`, file, 0, (context) => {
    const { loader } = bindings.modules;
    if (awaitsAtTopLevel(file)) startCoroutine(context, "async");
    if (loader.formatOf(file) !== "module") setUpCommonJs(context, file);
    if (bindings.idle.has(file)) return;
    for (const specifier of bindings.modules.specifiersIn(file)) {
      const target = loader.imported(specifier);
      if (loader.absences.has(specifier)) context.note(loader.refusal(specifier));
      if (loader.formatOf(file) !== "commonjs") continue;
      if (target) runWithImports(context, target);
      else context.refuse(loader.refusal(specifier));
    }
    checkLinks(context, file);
    lowerBlock(context, file);
  });
  return Object.assign(body, { title: moduleTitle() });
}

/** As in Node, CommonJS that has thrown runs again when it is next asked for, and an ES module throws the same. */
function runningOnce(bindings: Bindings, file: ts.SourceFile, body: IrFunction): IrFunction {
  const variable = (role: string, value: false | undefined): Global => ({
    name: `${nameOf(file)}_${role}`,
    source: sourceOf(file),
    initial: { value },
  });
  const [started, failed] = [variable("started", false), variable("failed", false)];
  const [error, promise] = [variable("error", undefined), variable("promise", undefined)];
  const isCommonJs = bindings.modules.loader.formatOf(file) === "commonjs";
  return syntheticFunction(bindings, `${nameOf(file)}_load`, file, 0, (context) => {
    const { builder } = context;
    const get = (global: Global): Instruction => builder.emit({ op: "getGlobal", global });
    const set = (global: Global, value: Instruction): Instruction =>
      builder.emit({ op: "setGlobal", global, initializes: false }, value);
    const fail = (exception: Instruction): void => {
      set(isCommonJs ? started : failed, builder.constant(!isCommonJs));
      if (!isCommonJs) set(error, exception);
      rethrow(context, exception);
    };
    if (isCommonJs || isJson(file)) noteRequired(context, file);
    builder.when(get(failed), () => rethrow(context, get(error)));
    builder.when(get(started), () => lowerReturn(context, get(promise)));
    set(started, builder.constant(true));
    if (awaitsAtTopLevel(file)) set(promise, context.call(body, []));
    else guard(context, () => context.call(body, []), fail);
    return get(promise);
  });
}

/** The function that runs a module's own code. It yields a promise if that code awaits. */
export function moduleRunner(bindings: Bindings, file: ts.SourceFile): IrFunction {
  return memoize(runners, file, () => {
    const body = moduleBody(bindings, file);
    return bindings.onDemand.has(file) ? runningOnce(bindings, file, body) : body;
  });
}

function runWithImports(context: Context, file: ts.SourceFile): void {
  const { bindings } = context;
  if (sourceOf(file).isLibrary) return;
  const order = runningOrder(bindings.modules, file);
  for (const specifier of order.flatMap((module) => bindings.modules.missingIn(module.file)))
    lowerMissing(context, specifier, "ERR_MODULE_NOT_FOUND");
  if (!context.coroutine && order.some(({ awaits }) => awaits)) {
    const message = "require() cannot be used on an ES module that awaits at its top level.";
    context.support(
      "throwWithCode",
      ...[message, "ERR_REQUIRE_ASYNC_MODULE"].map((text) => context.builder.constant(text)),
    );
  }
  for (const module of order.filter(({ file }) => !bindings.idle.has(file))) {
    const result = context.call(moduleRunner(bindings, module.file), []);
    if (module.awaits) lowerAwait(context, result);
  }
}

/** A module that is not installed is no fault of ours, and throws as it does in Node. */
function lowerMissing(context: Context, specifier: ts.Expression, code: string): Instruction {
  const { loader } = context.bindings.modules;
  const refusal = loader.refusal(specifier);
  if (!loader.isUnresolved(specifier)) return context.refuse(refusal, code);
  return context.support("throwWithCode", context.builder.constant(refusal.message), context.builder.constant(code));
}

function exportOf(context: Context, file: ts.SourceFile, name?: string): Instruction | undefined {
  const { bindings } = context;
  const binding = bindings.of(name === undefined ? file : bindings.modules.exported(file, name));
  return binding && readBinding(context, binding, file);
}

const requirers = new WeakMap<ts.SourceFile, IrFunction>();

function requireModule(context: Context, file: ts.SourceFile): Instruction {
  const { modules } = context.bindings;
  runWithImports(context, file);
  const chosen = exportOf(context, file, isJson(file) ? "default" : "module.exports");
  if (chosen) return chosen;
  const needsMarker = modules.exported(file, "default") && !modules.exported(file, "__esModule");
  const shown = needsMarker ? modules.loader.marked(file) : file;
  if (needsMarker) context.call(moduleRunner(context.bindings, shown), []);
  return exportOf(context, shown) as Instruction;
}

export function lowerRequire(context: Context, specifier: ts.Expression): Instruction {
  const { bindings } = context;
  const { loader } = bindings.modules;
  const file = loader.required(specifier);
  if (!file) return lowerMissing(context, specifier, "MODULE_NOT_FOUND");
  if (loader.absences.has(specifier)) context.note(loader.refusal(specifier));
  if (sourceOf(file).isLibrary) return exportOf(context, file, "default") as Instruction;
  if (loader.formatOf(file) === "commonjs") {
    adopt(context, file, specifier.getSourceFile());
    context.call(moduleRunner(bindings, file), []);
    return exportsOf(context, file);
  }
  const requirer = memoize(requirers, file, () =>
    syntheticFunction(bindings, `${nameOf(file)}_require`, file, 0, (inner) => requireModule(inner, file)),
  );
  return context.call(requirer, []);
}

/** Loads the module that `name` turns out to be, among the files that match the call's argument. */
export function lowerComputedName(
  context: Context,
  call: ts.CallExpression,
  name: Instruction,
  load: (context: Context, specifier: ts.Expression) => Instruction,
  code: string,
): Instruction {
  const { builder } = context;
  const candidates = candidatesOf(call);
  if (candidates.length === 0) {
    const message = "A module whose name is computed cannot be loaded.";
    const hint = "Write each name as a literal, or start it with ./ and the folder that holds the modules.";
    return context.refuse(context.refusal(call, "module", message, hint), code);
  }
  const wanted = builder.hold(name);
  const from = (position: number): Instruction =>
    position === candidates.length
      ? context.support("moduleNotFound", builder.get(wanted), builder.constant(code))
      : builder.select(
          builder.equals(builder.get(wanted), builder.constant(candidates[position].text)),
          () => load(context, candidates[position]),
          () => from(position + 1),
        );
  return from(0);
}

function importModule(context: Context, specifier: ts.Expression): Instruction {
  const { loader } = context.bindings.modules;
  const file = loader.imported(specifier);
  if (!file) return lowerMissing(context, specifier, "ERR_MODULE_NOT_FOUND");
  if (loader.absences.has(specifier)) return context.refuse(loader.refusal(specifier), "ERR_UNKNOWN_BUILTIN_MODULE");
  runWithImports(context, file);
  return exportOf(context, file) as Instruction;
}

/** The module runs after the code that is running now has returned. */
export function lowerDynamicImport(context: Context, node: ts.CallExpression): Instruction {
  const { builder } = context;
  const specifier = literalArgument(node);
  const name = builder.hold(
    specifier || node.arguments.length === 0 ? builder.constant(undefined) : lowerRaw(context, node.arguments[0]),
  );
  const options = node.arguments.slice(1, 2).map((argument) => lowerRaw(context, argument));
  const load = syntheticFunction(context.bindings, "import", node, 1 + options.length, (inner) => {
    const [wanted, given] = receiveArguments(inner, 1 + options.length).map((value) => inner.builder.hold(value));
    startCoroutine(inner, "async");
    if (given) inner.support("checkImportOptions", inner.builder.get(given));
    lowerAwait(inner, inner.builder.constant(undefined));
    if (specifier) return importModule(inner, specifier);
    return lowerComputedName(inner, node, inner.builder.get(wanted), importModule, "ERR_MODULE_NOT_FOUND");
  });
  return context.call(load, [builder.get(name), ...options]);
}

// From an entry file to the IR of a whole program.
import type { ts } from "ts-morph";
import type { Diagnostics } from "../ir/diagnostic.ts";
import type { Instruction, IrFunction, Program, Settings } from "../ir/ir.ts";
import { Bindings, type FinishBody } from "./bindings.ts";
import { linksOf } from "./loading/links.ts";
import type { Context } from "./lower/context.ts";
import { lowerAwait, startCoroutine } from "./lower/coroutines.ts";
import { syntheticFunction } from "./lower/functions.ts";
import { moduleRunner } from "./lower/loading.ts";
import { loadProgram } from "./project.ts";
import { runsInTurn, type ScheduledModule } from "./running-order.ts";

/** Whether a file may compare its own name with `process.argv[1]`. */
function locatesItself(file: ts.SourceFile): boolean {
  const { hasImportMeta, names } = linksOf(file);
  return hasImportMeta || names.some(({ text }) => text === "__filename");
}

/** For a program in which a module runs while another, which it does not import, awaits. */
function lowerSchedule(context: Context, modules: IrFunction[], order: ScheduledModule[]): Instruction {
  const { builder } = context;
  const list = (items: Instruction[]): Instruction => builder.emitAll({ op: "newArray" }, items);
  return context.support(
    "runModules",
    list(modules.map((module) => builder.emit({ op: "functionValue", function: module }))),
    list(order.map(({ waitsFor }) => list([...waitsFor].map((other) => builder.constant(other.position))))),
  );
}

function lowerMain(
  bindings: Bindings,
  entry: ts.SourceFile,
): { main: IrFunction; modules: IrFunction[]; isAsync: boolean } {
  const { order } = bindings;
  const modules = order.map(({ file }) => moduleRunner(bindings, file));
  for (const specifier of order.flatMap(({ file }) => bindings.modules.missingIn(file)))
    bindings.diagnostics.refuse(bindings.modules.loader.refusal(specifier));
  const isAsync = order.some(({ awaits }) => awaits);
  const main = syntheticFunction(bindings, "run_modules", entry, 0, (context) => {
    if (order.some(({ file }) => !bindings.idle.has(file) && locatesItself(file))) context.support("locateProgram");
    if (!runsInTurn(order)) return lowerSchedule(context, modules, order);
    if (isAsync) startCoroutine(context, "async");
    modules.forEach((module, position) => {
      if (bindings.idle.has(order[position].file)) return;
      const result = context.call(module, []);
      if (order[position].awaits) lowerAwait(context, result);
    });
    return undefined;
  });
  return { main, modules, isAsync };
}

export function lowerProgram(
  entryPath: string,
  diagnostics: Diagnostics,
  finishBody: FinishBody,
  settings: Settings,
): Program | undefined {
  const loaded = loadProgram(entryPath, diagnostics);
  if (!loaded) return undefined;
  const bindings = new Bindings(loaded, diagnostics, finishBody, settings);
  const { main, modules, isAsync } = lowerMain(bindings, loaded.entry);
  const start = syntheticFunction(bindings, "start", loaded.entry, 0, (context: Context) => {
    const result = context.call(main, []);
    if (isAsync) context.support("awaitMain", result);
  });
  const entry = syntheticFunction(bindings, "program", loaded.entry, 0, (context) => {
    context.support("runProgram", context.builder.emit({ op: "functionValue", function: start }));
  });
  const classes = {
    array: bindings.supportClass("ArrayMethods"),
    string: bindings.supportClass("StringMethods"),
    number: bindings.supportClass("NumberMethods"),
    boolean: bindings.supportClass("BooleanMethods"),
    bigint: bindings.supportClass("BigIntMethods"),
    function: bindings.supportClass("FunctionMethods"),
    AsyncFunction: bindings.supportClass("AsyncFunction"),
    GeneratorFunction: bindings.supportClass("GeneratorFunction"),
    AsyncGeneratorFunction: bindings.supportClass("AsyncGeneratorFunction"),
    generator: bindings.supportClass("GeneratorObject"),
    asyncGenerator: bindings.supportClass("AsyncGeneratorObject"),
    object: bindings.supportClass("ObjectMethods"),
    symbol: bindings.supportClass("SymbolMethods"),
    arrayProxy: bindings.supportClass("ArrayProxy"),
    accessor: bindings.supportClass("Accessor"),
    judge: bindings.supportClass("Judge"),
    standIn: bindings.supportClass("StandIn"),
  };
  const dynamic = (module: string, operation: string): IrFunction =>
    bindings.libraryFunction(`core/model/${module}.ts`, operation);
  const general = (operation: string): IrFunction => bindings.libraryFunction("core/model/general.ts", operation);
  const promisesMember = (className: string, member: string): boolean | undefined =>
    bindings.types.promisesMember(className, member);
  return {
    settings,
    entry,
    modules,
    raise: bindings.supportFunction("raise"),
    emptyFunction: bindings.supportFunction("emptyFunction"),
    promisesMember,
    classes,
    general,
    dynamic,
  };
}

// Shares the work of an instruction that very many objects reach among all the instructions that are like it.
//
// Method. Such an instruction becomes a call of a delegate: a function whose only work is that one operation. All
// reads of `size` on anything, say, call the same delegate. So the objects are gone through once and not at each read,
// and the C has one switch on their types. A delegate is told the position and the text of its caller, for its errors.
//
// Invariants. A delegate is an ordinary instance, and its callers pass it all their arguments, so sharing can lose
// precision but nothing else. An instruction that has been delegated stays so, and then calls nothing else.
import { Builder } from "../../ir/builder.ts";
import type { Instruction, IrFunction, Key, Operation, Site } from "../../ir/ir.ts";
import { displayName } from "../../ir/names.ts";
import { memoize, once } from "../../memoize.ts";
import { finishBody } from "../finish-body.ts";
import { enter } from "./calls.ts";
import { ANY_STRING, ANY_TEXT, constantOf, type Flow, INT32, isOnly, isWide, NUMBER, OBJECT, VOID } from "./flow.ts";
import type { Instance } from "./instance.ts";
import { identityOf, shapeOf } from "./signatures.ts";
import type { World } from "./world.ts";

const ACCESSES = new Set<string>(["getField", "setField", "getIndex", "setIndex", "hasIndex", "delete"]);
/** The fields of an instruction that have no bearing on what it does. */
const INCIDENTAL = new Set(["args", "site", "block", "index", "label", "isSignless", "text", "isBuiltin"]);

const MAX_FAMILIES_IN_PLACE = 1;

const variedLists = new WeakMap<object, boolean>();
const descriptions = new WeakMap<Instruction, string>();

export function isVaried({ limits }: World, flow: Flow): boolean {
  const { objects } = flow;
  if (isWide(flow)) return objects.length > MAX_FAMILIES_IN_PLACE;
  if (objects.length <= limits.shapes) return false;
  return memoize(variedLists, objects, () => new Set(objects.map(shapeOf)).size > limits.shapes);
}

function operationOf({ args, site, block, index, label, isSignless, ...operation }: Instruction): Operation {
  return operation as Operation;
}

function describeOperation(instruction: Instruction): string {
  const replace = (key: string, value: unknown): unknown => {
    if (INCIDENTAL.has(key)) return undefined;
    return key === "class" || key === "function" || key === "fallback" ? value && identityOf(value as object) : value;
  };
  return memoize(
    descriptions,
    instruction,
    () => JSON.stringify(instruction, replace) + instruction.site.source.isLibrary,
  );
}

/** Keys, and what tests compare with, decide what an operation finds. Those that differ in sort are not merged. */
function describeKey(key: Flow | undefined): string {
  if (!key) return "";
  const constant = constantOf(key);
  if (constant) return `${typeof constant.value} ${constant.value}`;
  if (isOnly(key, OBJECT) && key.objects.length === 1) return `object ${key.objects[0].id}`;
  if (isWide(key)) return "any";
  return isOnly(key, NUMBER) ? "number" : key.kinds & ANY_STRING ? "open" : "other";
}

function keyOf({ op }: Instruction, args: Flow[]): Flow | undefined {
  if (op === "call" || op === "setField") return undefined;
  const isIndex = op !== "test" && op !== "refine" && args[1] !== undefined && isOnly(args[1], NUMBER);
  return isIndex ? INT32 : args[1];
}

type Perform = (builder: Builder, args: Instruction[]) => Instruction;

function makeDelegate(operation: Operation, site: Site, arity: number, subject: number, perform: Perform): IrFunction {
  const key = keyNamedBy(operation);
  const name = `shared_${key ? displayName(key.name) : operation.op}`;
  const body = once(() => {
    const builder = new Builder(site);
    const args = Array.from({ length: arity }, (_, position) => builder.emit({ op: "parameter", position }));
    builder.terminate({ op: "return" }, [perform(builder, args)], []);
    return finishBody(name, builder.entry);
  });
  return { name, site, parameterCount: arity + 2, hasRest: false, isSpecialized: false, delegatesOn: subject, body };
}

function keyNamedBy(operation: Operation): Key | undefined {
  if (operation.op === "call") return operation.callee.kind === "method" ? operation.callee : undefined;
  return operation.op === "getField" || operation.op === "setField" ? operation : undefined;
}

function delegateFor(world: World, instruction: Instruction, args: Flow[], subject: number): IrFunction {
  const isOwnTarget = instruction.op === "call" && instruction.args[0] === instruction.args[1];
  const description = `${describeOperation(instruction)} ${args.length} ${isOwnTarget} ${describeKey(keyOf(instruction, args))}`;
  return memoize(world.delegates, description, () => {
    const operation = operationOf(instruction);
    const perform: Perform = (builder, values) =>
      builder.emitAll(operation, isOwnTarget ? values.with(1, values[0]) : values);
    return makeDelegate(operation, instruction.site, args.length, subject, perform);
  });
}

/** The position of the argument whose objects the instruction must tell apart, if that is too much for it. */
function variedArgument(world: World, instruction: Instruction, args: Flow[]): number | undefined {
  if (instruction.op === "call") {
    const { kind } = instruction.callee;
    if (kind === "method") return isVaried(world, args[1]) ? 1 : undefined;
    return kind !== "function" && isVaried(world, args[0]) ? 0 : undefined;
  }
  const isAccess = ACCESSES.has(instruction.op) || (instruction.op === "test" && instruction.test.kind === "has");
  return isAccess && isVaried(world, args[0]) ? 0 : undefined;
}

/** Evaluates an access or a call through a delegate. Undefined if it needs none. */
export function delegate(world: World, instance: Instance, instruction: Instruction, args: Flow[]): Flow | undefined {
  const { delegatesOn } = instance.function;
  const earlier = instance.delegates.get(instruction.index);
  const subject = variedArgument(world, instruction, args) ?? earlier?.function.delegatesOn;
  if (subject === undefined || subject === delegatesOn) return undefined;
  const irFunction = delegateFor(world, instruction, args, subject);
  const target = world.copies.choose(instance, instruction, irFunction, undefined, args[subject]);
  if (target !== earlier) {
    instance.delegates.set(instruction.index, target);
    instance.detours.delete(instruction.index);
    instance.callees.set(instruction.index, new Set([target]));
  }
  return enter(world, target, VOID, [...args, INT32, ANY_TEXT]);
}

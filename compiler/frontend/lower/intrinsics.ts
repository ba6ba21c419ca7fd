// The operations of lib/intrinsics.ts that the IR has an instruction of its own for.
import type { Instruction, InstructionOf, Reach, Trait } from "../../ir/ir.ts";
import { slotName } from "../../ir/names.ts";
import type { Binding } from "../bindings.ts";
import { tagOf } from "../syntax.ts";
import { convertArgument } from "./built-in-arguments.ts";
import type { Context } from "./context.ts";

type Lowering = (context: Context, values: Instruction[]) => Instruction;

const reading =
  (reach: Reach, forCall = false): Lowering =>
  ({ builder }, values) =>
    builder.emitAll({ op: "getIndex", missing: "undefined", reach, forCall }, values);
const keyed =
  (op: "setIndex" | "hasIndex" | "delete", reach: Reach): Lowering =>
  ({ builder }, values) =>
    builder.emitAll({ op, reach }, values);
const calling =
  (kind: "value" | "constructor", spread: boolean): Lowering =>
  ({ builder }, values) =>
    builder.emitAll({ op: "call", callee: { kind }, spread, text: "value" }, values);
const slotOf = (name: Instruction): string => slotName(`${(name as InstructionOf<"const">).value}`);

const LOWERINGS: Record<string, Lowering> = {
  asNumber: (context, [value]) => convertArgument(context, value, "number"),
  argumentCount: ({ argumentCount }) => {
    if (!argumentCount) throw new Error("a function that calls argumentCount needs the tag @countsArguments");
    return argumentCount;
  },
  hasTraces: ({ builder, bindings }) => builder.constant(bindings.settings.traces === true),
  getProperty: reading("full"),
  findValue: reading("chain"),
  findMethod: reading("chain", true),
  ownValue: reading("own"),
  setProperty: keyed("setIndex", "full"),
  putOwn: keyed("setIndex", "own"),
  hasOwn: keyed("hasIndex", "own"),
  removeOwn: keyed("delete", "own"),
  getSlot: ({ builder }, [object, name]) => builder.field(object, slotOf(name)),
  trapsOf: ({ builder }, [object]) => builder.field(object, slotName("traps")),
  setSlot: ({ builder }, [object, name, value]) => builder.emit({ op: "setField", name: slotOf(name) }, object, value),
  callFunction: calling("value", false),
  applyFunction: calling("value", true),
  constructWith: calling("constructor", true),
};

export function callIntrinsic(
  context: Context,
  { name, node }: Binding & { kind: "intrinsic" },
  values: Instruction[],
): Instruction {
  if (Object.hasOwn(LOWERINGS, name)) return LOWERINGS[name](context, values);
  if (tagOf(node, "trait") !== undefined) return context.hasTrait(values[0], name as Trait);
  const fallback =
    tagOf(node, "fallback") === undefined
      ? undefined
      : context.bindings.libraryFunction("collections/array-like.ts", name);
  return context.builder.emitAll({ op: "intrinsic", name, fallback }, values);
}

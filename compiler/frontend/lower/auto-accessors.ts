// `accessor` fields. A public one keeps its value in a slot. A private one is a plain field, unless it is decorated.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { slotName } from "../../ir/names.ts";
import { propertyName } from "../syntax.ts";
import type { Context } from "./context.ts";
import { receiveArguments, syntheticFunction } from "./functions.ts";

export function storageOf(field: ts.PropertyDeclaration): string {
  return ts.isPrivateIdentifier(field.name)
    ? (propertyName(field.name) as string)
    : slotName(`#accessor ${field.pos} ${field.end}`);
}

export function lowerHalf(context: Context, field: ts.PropertyDeclaration, role: "getter" | "setter"): Instruction {
  const name = storageOf(field);
  const arity = role === "getter" ? 0 : 1;
  const code = syntheticFunction(context.bindings, role === "getter" ? "get " : "set ", field, arity, (inner) => {
    const { builder } = inner;
    const receiver = builder.emit({ op: "this" });
    if (role === "getter") return builder.field(receiver, name);
    builder.emit({ op: "setField", name }, receiver, ...receiveArguments(inner, 1));
    return undefined;
  });
  return context.builder.emit({ op: "newClosure", function: Object.assign(code, { arity }) });
}

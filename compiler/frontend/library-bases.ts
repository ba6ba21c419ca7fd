// What it takes for a user's class to extend one of the library's, whose fields are not where JavaScript has them.
import type { ts } from "ts-morph";
import { type Class, HIDDEN, type Instruction, type IrFunction, isHiddenName, type Member } from "../ir/ir.ts";
import type { Bindings } from "./bindings.ts";
import { receiveArguments, syntheticFunction } from "./lower/functions.ts";
import { siteOf } from "./sources.ts";

function libraryBases({ base }: Class): Class[] {
  return base ? [...(base.site.source.isLibrary ? [base] : []), ...libraryBases(base)] : [];
}

/** An error's name is inherited, so a getter replaces it. Its message is its own, if the constructor was given one. */
function overrideErrorField(
  irClass: Class,
  name: string,
  getter: IrFunction,
  node: ts.Node,
  bindings: Bindings,
): Member {
  const given = `${HIDDEN}given ${name}`;
  irClass.fields.push({ name: given, isHidden: true });
  irClass.replacedFields = [...(irClass.replacedFields ?? []), name];
  const givenFirst = syntheticFunction(bindings, name, node, 0, (context) => {
    const { builder } = context;
    const self = builder.emit({ op: "this" });
    const read = (): Instruction => builder.field(self, given);
    return builder.select(read(), read, () => context.call(getter, [], self));
  });
  const setter = syntheticFunction(bindings, name, node, 1, (context) => {
    const { builder } = context;
    builder.emit({ op: "setField", name: given }, builder.emit({ op: "this" }), ...receiveArguments(context, 1));
  });
  return { getter: name === "message" ? givenFirst : getter, setter };
}

export function adaptToLibraryBases(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): void {
  const bases = libraryBases(irClass);
  const isTaken = (name: string): boolean =>
    bases.some(({ fields, members }) => members.has(name) || fields.some((field) => field.name === name));
  const names = [...irClass.fields.map(({ name }) => name), ...irClass.members.keys()];
  // The types of ES2021 and before do not know of an error's cause.
  const isKnown = (name: string): boolean => name === "cause" || bindings.types.inherits(node, name);
  irClass.clashes = names.filter((name) => !isHiddenName(name) && isTaken(name) && !isKnown(name));
  if (bases.at(-1)?.name !== "Error") return;
  for (const name of ["name", "message"]) {
    const { getter, setter } = irClass.members.get(name) ?? {};
    if (setter) {
      const message = `An error's ${name} cannot have a setter.`;
      bindings.diagnostics.report(siteOf(node.name ?? node), "class", message, "Use a field, or a getter alone.");
    } else if (getter) {
      irClass.members.set(name, overrideErrorField(irClass, name, getter, node, bindings));
    }
  }
}

// Static fields. Each is a global variable, with a flag that says whether its class has it yet. The analysis removes
// the flags, and the code here, from a program that neither lists statics nor assigns an inherited one.
import type { ts } from "ts-morph";
import { type Class, findMember, type Global, HIDDEN, type Instruction, isHiddenName, type Member } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import type { Bindings } from "./bindings.ts";
import type { Context } from "./lower/context.ts";
import { receiveArguments, syntheticFunction } from "./lower/functions.ts";

/** The static getter that gives a class's own static fields, as an object. */
export const STATIC_FIELDS = `${HIDDEN}static fields`;

const flags = new WeakMap<Global, Global>();

function flagOf(global: Global): Global {
  return memoize(flags, global, () => ({
    name: `${global.name}_set`,
    source: global.source,
    initial: { value: false },
  }));
}

const read = ({ builder }: Context, global: Global): Instruction => builder.emit({ op: "getGlobal", global });

export function markDefined({ builder }: Context, global: Global): void {
  builder.emit({ op: "setGlobal", global: flagOf(global), initializes: false }, builder.constant(true));
}

/** The names of the static fields that a class has from the user's classes above it. */
function inheritedNames({ base, statics }: Class): string[] {
  const names = new Set<string>();
  for (let owner = base; owner && !owner.site.source.isLibrary; owner = owner.base) {
    for (const [name, { global }] of owner.statics) if (global && !isHiddenName(name)) names.add(name);
  }
  return [...names].filter((name) => !statics.has(name) && !findMember(base, "statics", name)?.method);
}

/** Assigning to an inherited field makes one of the subclass's own, and leaves the base's as it was. */
function shadowing(own: Global, base: Class, name: string, node: ts.Node, bindings: Bindings): Member {
  const getter = syntheticFunction(bindings, name, node, 0, (context) => {
    const { builder } = context;
    const inherited = (): Instruction => builder.field(builder.emit({ op: "classValue", class: base }), name);
    return builder.select(read(context, flagOf(own)), () => read(context, own), inherited);
  });
  const setter = syntheticFunction(bindings, name, node, 1, (context) => {
    context.builder.emit({ op: "setGlobal", global: own, initializes: false }, ...receiveArguments(context, 1));
    markDefined(context, own);
  });
  return { getter, setter };
}

/** Adds to a user's class what its declared static fields, and its base's, imply. */
export function completeStatics(irClass: Class, node: ts.Node, bindings: Bindings): void {
  const { base, statics, site } = irClass;
  const fields = new Map<string, Global>();
  for (const [name, { global }] of statics) if (global && !isHiddenName(name)) fields.set(name, global);
  for (const name of inheritedNames(irClass)) {
    const own = { name: `${irClass.name}_${name}`, source: site.source, isLazy: true };
    fields.set(name, own);
    statics.set(name, shadowing(own, base as Class, name, node, bindings));
  }
  if (fields.size === 0 && !findMember(base, "statics", STATIC_FIELDS)) return;
  const getter = syntheticFunction(bindings, `${irClass.name}_statics`, node, 0, (context) => {
    const { builder } = context;
    const object = builder.emit({ op: "newObject", keys: [] });
    for (const [name, global] of fields) {
      builder.when(read(context, flagOf(global)), () =>
        builder.emit({ op: "setField", name }, object, read(context, global)),
      );
    }
    return object;
  });
  statics.set(STATIC_FIELDS, { getter });
}

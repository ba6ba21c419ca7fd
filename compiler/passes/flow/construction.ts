// Gives a new instance its fields, from what its constructors store.
//
// The front end lists what each constructor does with `this`. Here the lists of a whole chain of constructors are
// played in order, from the base down. A field that is surely assigned before other code can see the instance is part
// of it from birth and is never undefined, whether or not it was declared. That rests on the chain, and on no setter
// taking the assignment. If either turns out otherwise, the lists are played again and the field becomes optional.
import type { Class, IrFunction, UseOfThis } from "../../ir/ir.ts";
import { isHiddenName, PROTOTYPE } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import { type Flow, VOID } from "./flow.ts";
import { Field, type HeapObject } from "./heap.ts";
import { prototypesOf, soleObject } from "./prototypes.ts";
import { makeOptional, writeField } from "./storage.ts";
import { mayBeIntercepted } from "./stores.ts";
import type { World } from "./world.ts";

interface Constructor {
  uses: UseOfThis[];
  /** Set if the instances of its subclasses share its fields, which keeps the analysis small. */
  sharer: Class | undefined;
}

interface Planned {
  attributes: number;
  isInitial: boolean;
  /** Whether it surely has its value by the time that other code can see it. */
  isSet: boolean;
  sharer: Class | undefined;
}

const MAX_SUBCLASSES = 12;
/** The fields that were made initial when an object was first planned. */
const promises = new WeakMap<HeapObject, Field[]>();

function constructorsOf(world: World, irClass: Class | undefined): Constructor[] {
  if (!irClass) return [];
  const own = { uses: irClass.construction(), sharer: world.payoffs.varies(irClass) ? undefined : irClass };
  return [...constructorsOf(world, irClass.base), own];
}

/** The constructors from `maker`'s down to `new.target`'s. Undefined if they are not one known chain. */
function subclassConstructors(world: World, newTarget: Flow, maker: Class | IrFunction): Constructor[] | undefined {
  const chain: Constructor[] = [];
  for (
    let link = soleObject(newTarget);
    link && chain.length < MAX_SUBCLASSES;
    link = soleObject(prototypesOf(world, link))
  ) {
    if (link.declaration === maker) return chain;
    const code = link.function;
    if (!code?.construction) return undefined;
    chain.unshift({ uses: code.construction(), sharer: undefined });
    if (code === maker || code.factory?.() === maker) return chain;
    if (code.sort !== "class") return undefined;
  }
  return undefined;
}

function play(world: World, object: HeapObject, chain: Constructor[]): Map<string, Planned> {
  const planned = new Map<string, Planned>();
  const holdersOfThis = new Set<string>();
  let hasEscaped = false;
  let mayHaveAdded = false;
  for (const { uses, sharer } of chain) {
    for (const use of uses) {
      if (use.kind !== "escape" && use.holdsThis) holdersOfThis.add(use.name);
      const known = use.kind === "escape" ? undefined : planned.get(use.name);
      if (use.kind === "escape" || use.kind === "read") {
        hasEscaped ||= !known?.isSet || holdersOfThis.has((use as { name: string }).name);
      } else if ("attributes" in use) {
        const isSet = use.kind === "define" && (!hasEscaped || known?.isSet === true);
        planned.set(use.name, { attributes: use.attributes, isInitial: use.kind !== "reserve", isSet, sharer });
        object.isUnordered ||= (hasEscaped || mayHaveAdded) && !isHiddenName(use.name);
      } else if (!hasEscaped && known?.isInitial) {
        known.isSet ||= use.kind === "assign";
      } else if (!hasEscaped && !isHiddenName(use.name)) {
        hasEscaped = mayBeIntercepted(world, object, use.name);
        if (hasEscaped || use.kind === "mayAssign" || known) mayHaveAdded = true;
        else planned.set(use.name, { attributes: 0, isInitial: true, isSet: true, sharer });
        object.isUnordered ||= mayHaveAdded && planned.get(use.name)?.isSet === true;
      }
    }
  }
  return planned;
}

function addFields(world: World, object: HeapObject, planned: Map<string, Planned>): Field[] {
  return [...planned].map(([name, { attributes, isInitial, sharer }]) => {
    const make = (): Field => new Field(name, isInitial, attributes);
    const field = sharer
      ? memoize(
          memoize(world.sharedFields, sharer, () => new Map<string, Field>()),
          name,
          make,
        )
      : make();
    object.fields.set(name, field);
    return field;
  });
}

/** `subclass` is given when `new.target` is not the class itself. `maker` is the function that allocates. */
export function planInstance(
  world: World,
  object: HeapObject,
  subclass?: { newTarget: Flow; prototype: Flow; maker: IrFunction },
): void {
  const irClass = object.class as Class;
  let chain = constructorsOf(world, irClass);
  if (subclass) {
    const slot = memoize(object.fields, PROTOTYPE, () => new Field(PROTOTYPE, true));
    writeField(world, object, slot, subclass.prototype);
    const maker = subclass.maker === irClass.factory ? irClass : subclass.maker;
    chain = [...chain, ...(subclassConstructors(world, subclass.newTarget, maker) ?? [])];
  }
  const planned = play(world, object, chain);
  for (const { name } of memoize(promises, object, () => addFields(world, object, planned))) {
    const [field, plan] = [object.fields.get(name) as Field, planned.get(name)];
    if (!field.isInitial || plan?.isSet) continue;
    if (plan) world.write(field, VOID);
    else makeOptional(world, object, field);
  }
}

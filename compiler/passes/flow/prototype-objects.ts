// The object that a constructor function or a generator function has as its `prototype`.
//
// Method. It is made only when something asks for it. Until then a generator inherits straight from the built-in
// prototype, which nobody can tell: its function asks `showsPrototype`, and that is false.
import type { IrFunction } from "../../ir/ir.ts";
import { PROTOTYPE } from "../../ir/names.ts";
import { PERMANENT, QUIET } from "../../lib/constants.ts";
import { memoize } from "../../memoize.ts";
import { ANY_BOOLEAN, EMPTY, type Flow, ofConstant, ofObjects, VOID } from "./flow.ts";
import { type Field, type HeapObject, Pool } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { addBornField } from "./statics.ts";
import { raise } from "./storage.ts";
import type { World } from "./world.ts";

function generatorKind({ function: code, site }: HeapObject): "generator" | "asyncGenerator" | undefined {
  if (site.source.isLibrary) return undefined;
  return code?.sort === "GeneratorFunction"
    ? "generator"
    : code?.sort === "AsyncGeneratorFunction"
      ? "asyncGenerator"
      : undefined;
}

export function hasPrototypeObject(object: HeapObject): boolean {
  return object.function?.factory ? !object.function.isBound : generatorKind(object) !== undefined;
}

const askedOf = (world: World, code: IrFunction): Pool => memoize(world.askedPrototypes, code, () => new Pool());

export function addPrototypeObject(world: World, owner: HeapObject): Field {
  const prototype = world.newObject("literal", "Object", owner.site);
  prototype.isStatic = owner.isStatic;
  const kind = generatorKind(owner);
  if (kind) {
    addBornField(world, prototype, PROTOTYPE, ofObjects([world.statics.prototypeOf(world.program.classes[kind])]));
    world.write(askedOf(world, owner.function as IrFunction), VOID);
  } else {
    addBornField(world, prototype, "constructor", ofObjects([owner]), QUIET);
  }
  return addBornField(world, owner, "prototype", ofObjects([prototype]), QUIET | PERMANENT);
}

/** Notes that the program reads an object's prototype. */
export function notePrototypeRead(world: World, object: HeapObject): void {
  const { generator, asyncGenerator } = world.program.classes;
  if (object.class === generator || object.class === asyncGenerator) raise(world, object, "isPrototypeRead");
}

/** Whether the program can see the `prototype` of the generator function that has just made these generators. */
export function showsPrototype(world: World, instance: Instance, generators: Flow): Flow {
  for (const { shape } of generators.objects) world.read(shape);
  const isRead = generators.objects.some(({ isPrototypeRead, isDynamic }) => isPrototypeRead || isDynamic);
  return isRead || world.read(askedOf(world, instance.function)) !== EMPTY ? ANY_BOOLEAN : ofConstant(false);
}

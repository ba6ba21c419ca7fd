// The objects that instructions make.
import type { InstructionOf } from "../../ir/ir.ts";
import { isIndexName } from "../../ir/names.ts";
import { planInstance } from "./construction.ts";
import { inheritElements, isIndexed, storeElements } from "./elements.ts";
import { joinAll } from "./flow.ts";
import { Field, type HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { captureName, initializeFields } from "./properties.ts";
import { storesKeys } from "./storage.ts";
import type { World } from "./world.ts";

type Creation = InstructionOf<"newObject" | "newArray" | "newInstance" | "newClosure" | "continuation">;

function holdsElements(world: World, holder: HeapObject): boolean {
  return isIndexed(holder) || (!holder.isDynamic && storesKeys(world, holder, ({ name }) => isIndexName(name)));
}

export function create(world: World, instance: Instance, creation: Creation): HeapObject {
  const args = creation.args.map((arg) => instance.flowOf(arg));
  if (creation.op === "newInstance") {
    const [newTarget, prototype] = args;
    const object = world.instanceOf(creation.class, instance, creation.index, newTarget !== undefined);
    planInstance(world, object, newTarget && { newTarget, prototype, maker: instance.function });
    if (object.elements && prototype?.objects.some((holder) => holdsElements(world, holder)))
      inheritElements(world, object);
    return object;
  }
  if (creation.op === "newArray") {
    const array = world.instanceOf(world.program.classes.array, instance, creation.index);
    array.initialLength = args.length;
    storeElements(world, [array], joinAll(args));
    return array;
  }
  const isLiteral = creation.op === "newObject";
  const names = isLiteral ? creation.keys : args.map((_, position) => captureName(position));
  const closed = creation.op === "newClosure" ? creation.function : undefined;
  const kind = isLiteral ? "literal" : closed ? "closure" : "continuation";
  const object = world.allocation(instance, creation, kind, isLiteral ? "Object" : (closed?.name ?? ""), (made) => {
    if (!isLiteral) Object.assign(made, { function: closed });
    for (const name of names) made.fields.set(name, new Field(name, true));
    const promised = "promised" in creation ? creation.promised : undefined;
    for (const { name, attributes } of promised ?? []) made.fields.set(name, new Field(name, true, attributes));
  });
  initializeFields(world, instance, creation, names);
  return object;
}

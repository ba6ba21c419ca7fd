// The objects that exist before the program runs. Each is made here when the analysis first meets it.

import { type Class, type IrFunction, type Member, methodOf, type StaticValue } from "../../ir/ir.ts";
import { descriptionOf, HIDDEN } from "../../ir/names.ts";
import { POSES_AS_DATA } from "../../lib/constants.ts";
import { memoize, once } from "../../memoize.ts";
import { type Flow, ofConstant, ofObjects, VOID } from "./flow.ts";
import { Field, type HeapObject, type ObjectKind } from "./heap.ts";
import type { World } from "./world.ts";

type Subject = { name: string; site: HeapObject["site"] };

export function addBornField(world: World, object: HeapObject, name: string, birth: Flow, attributes = 0): Field {
  const field = new Field(name, true, attributes);
  object.births ??= new Map();
  object.births.set(name, birth);
  object.fields.set(name, field);
  if (object.family) world.dynamic.stored(field, birth);
  world.write(field, birth);
  return field;
}

export class Statics {
  hasStandIn = false;
  /** For the built-in methods that work on no other object: their class. */
  readonly owners = new Map<IrFunction, Class>();
  private readonly world: World;
  private readonly objects = new Map<unknown, HeapObject>();
  private readonly prototypes = new Map<Class, HeapObject>();
  /** Stands for every built-in method that a computed key finds. search.ts says why. */
  readonly standIn = once(() => {
    const { standIn } = this.world.program.classes;
    this.hasStandIn = true;
    return Object.assign(this.world.newObject("standIn", "", standIn.site), { class: standIn });
  });

  constructor(world: World) {
    this.world = world;
  }

  flowOf(value: StaticValue): Flow {
    switch (value.op) {
      case "const":
        return ofConstant(value.value);
      case "functionValue":
        return ofObjects([
          this.make(value.function, "function", value.function, (object) => {
            object.function = value.function;
          }),
        ]);
      case "classValue":
        return ofObjects([this.classObject(value.class)]);
      case "prototypeValue":
        return ofObjects([this.prototypeOf(value.class)]);
      case "symbol":
        return ofObjects([this.symbol(value.name)]);
    }
  }

  /** Whether the program can have a function or a class as a value. */
  has(value: StaticValue | undefined): boolean {
    return this.objects.has(value?.op === "functionValue" ? value.function : value?.op === "classValue" && value.class);
  }

  classObject(irClass: Class): HeapObject {
    return this.make(irClass, irClass.sort === "class" ? "class" : "namespace", irClass, (object) => {
      object.declaration = irClass;
      for (const name of irClass.earlyStatics) object.fields.set(name, new Field(name, true));
    });
  }

  /** The prototype of a class's instances. */
  prototypeOf(irClass: Class): HeapObject {
    if (irClass.isTransparent && irClass.base) return this.prototypeOf(irClass.base);
    return memoize(this.prototypes, irClass, () => {
      this.noteOwner(irClass);
      const prototype = this.world.newObject("prototype", "Object", irClass.site);
      const { classes, emptyFunction } = this.world.program;
      if (irClass === classes.function)
        Object.assign(prototype, { name: "", isCallable: true, function: emptyFunction });
      return Object.assign(prototype, { isStatic: true, declaration: irClass });
    });
  }

  symbol(name: string): HeapObject {
    const { symbol } = this.world.program.classes;
    return this.make(name, "instance", symbol, (object) => {
      Object.assign(object, { class: symbol, symbolName: name });
      addBornField(this.world, object, `${HIDDEN}text`, ofConstant(descriptionOf(name)));
    });
  }

  /** A declared getter and setter, in the form in which a stored property holds them. */
  accessor(member: Member): HeapObject {
    const { accessor } = this.world.program.classes;
    return this.make(member, "instance", accessor, (object) => {
      Object.assign(object, { class: accessor, isAccessor: true });
      for (const role of ["getter", "setter"] as const) {
        const half = member[role];
        addBornField(
          this.world,
          object,
          HIDDEN + role,
          half ? this.flowOf({ op: "functionValue", function: half }) : VOID,
        );
      }
    });
  }

  /** A class that can be called may be used in the old way, to set up any object. */
  private noteOwner(irClass: Class): void {
    if (!irClass.site.source.isLibrary || irClass.internals.size === 0 || irClass.elements === "array") return;
    if (irClass.primitive || irClass.call?.()) return;
    for (const member of irClass.members.values()) {
      if (member.attributes & POSES_AS_DATA) continue;
      for (const code of [methodOf(member), member.getter, member.setter])
        if (code && !code.isUnbranded) this.owners.set(code, irClass);
    }
  }

  private make(key: unknown, kind: ObjectKind, subject: Subject, prepare: (object: HeapObject) => void): HeapObject {
    let object = this.objects.get(key);
    if (object) return object;
    object = this.world.newObject(kind, subject.name, subject.site);
    object.isStatic = true;
    this.objects.set(key, object);
    prepare(object);
    return object;
  }
}

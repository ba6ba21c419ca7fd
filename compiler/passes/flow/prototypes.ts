// Prototype chains. An object's class implies its prototype, unless the program stores another in its PROTOTYPE slot.
import { PROTOTYPE } from "../../ir/names.ts";
import { BIGINT, type Flow, isOnly, isWide, join, NUMBER, OBJECT, ofConstant, ofObjects, STRING } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import { visibleBase } from "./members.ts";
import type { Receiver } from "./receivers.ts";
import { ownField } from "./storage.ts";
import type { World } from "./world.ts";

/** The prototype that a value has if none is stored. */
export function impliedPrototype({ statics, program: { classes } }: World, receiver: Receiver): HeapObject | null {
  if (receiver === BIGINT) return statics.prototypeOf(classes.bigint);
  if (typeof receiver === "number") {
    return statics.prototypeOf(
      receiver === STRING ? classes.string : receiver === NUMBER ? classes.number : classes.boolean,
    );
  }
  const { kind, declaration } = receiver;
  const base = declaration && visibleBase(declaration);
  if (base) return kind === "class" ? statics.classObject(base) : statics.prototypeOf(base);
  if (declaration?.sort === "bareNamespace" || (kind === "prototype" && declaration === classes.object)) return null;
  if (kind === "prototype") return statics.prototypeOf(classes.object);
  const sort = receiver.site.source.isLibrary ? undefined : receiver.function?.sort;
  if (sort === "AsyncFunction" || sort === "GeneratorFunction" || sort === "AsyncGeneratorFunction")
    return statics.prototypeOf(classes[sort]);
  return statics.prototypeOf(receiver.isCallable ? classes.function : (receiver.class ?? classes.object));
}

export function flowOfPrototype(prototype: HeapObject | null): Flow {
  return prototype ? ofObjects([prototype]) : ofConstant(null);
}

const NO_PROTOTYPE = ofConstant(null);

/** The chain of a dynamic object is only followed at run time. */
export function prototypesOf(world: World, receiver: Receiver): Flow {
  if (typeof receiver === "number") return flowOfPrototype(impliedPrototype(world, receiver));
  if (receiver.isDynamic) return NO_PROTOTYPE;
  const slot = ownField(world, receiver, PROTOTYPE);
  const stored = world.read(slot);
  const prototypes = slot.isInitial ? stored : join(flowOfPrototype(impliedPrototype(world, receiver)), stored);
  if (!prototypes.objects.some(({ isDynamic }) => isDynamic)) return prototypes;
  // What an heir finds is then as unknown as what its prototype holds. Whoever asked is evaluated again.
  world.dynamic.release(ofObjects([receiver]));
  return NO_PROTOTYPE;
}

export function soleObject(flow: Flow): HeapObject | undefined {
  return flow.objects.length === 1 && !isWide(flow) && isOnly(flow, OBJECT) ? flow.objects[0] : undefined;
}

/** Every object that may be on a value's prototype chain. */
export function ancestorsOf(world: World, receiver: Receiver): Set<HeapObject> {
  const ancestors = new Set(prototypesOf(world, receiver).objects);
  for (const ancestor of ancestors) for (const next of prototypesOf(world, ancestor).objects) ancestors.add(next);
  return ancestors;
}

/** Notes that C follows a value's prototype chain. */
export function markSearched(world: World, receiver: Receiver): void {
  if (typeof receiver !== "number") receiver.isSearched = true;
  for (const ancestor of ancestorsOf(world, receiver)) ancestor.isSearched = true;
}

/** Whether one of `targets` is on an object's chain. Undefined if only the run can tell. */
export function inherits(world: World, object: HeapObject, targets: Flow): boolean | undefined {
  if (object.class?.primitive) return false;
  const ancestors = ancestorsOf(world, object);
  if (object.isDynamic) return undefined;
  // An ancestor may enrol later.
  const mayBeAncestor = (target: HeapObject): boolean => target.isRepresentative || ancestors.has(target);
  if (!targets.objects.some(mayBeAncestor)) return false;
  // Two objects from one site may differ, so only a static one is surely the target.
  const target = soleObject(targets);
  let link: HeapObject | undefined = object;
  for (let steps = 0; link && target?.isStatic && steps < ancestors.size; steps++) {
    link = soleObject(prototypesOf(world, link));
    if (link === target) return true;
  }
  markSearched(world, object);
  return undefined;
}

/** Whether a trap may give a link of the chain. */
export function mayMeetProxy({ dynamic }: World, { objects }: Flow): boolean {
  return objects.some(({ isDynamic }) => isDynamic) && dynamic.mayHaveProxies();
}

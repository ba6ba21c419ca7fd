// Learns where copies pay. The program is first analysed with copies of all the user's functions, and with an abstract
// object for each `new`, as far as the allowances go. The copies of each function are then compared. They pay if some
// input or the result differs in a way that would show in the C: in how it is stored, in which functions it may be, or
// in what it holds. The analysis that counts makes only those copies, and tells calls apart only by those inputs. In
// effect this finds out which functions and classes are generic, whether or not they say so.
//
// Nothing here can make the analysis wrong. A misjudgement costs speed or size.
import type { Class, IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { repOf } from "../representations.ts";
import { SMALL_WEIGHT } from "./copies.ts";
import { type Flow, HOLE, isEmpty, isOnly, joinAll, may, NULLISH, NUMBER, OBJECT, STRING, without } from "./flow.ts";
import type { HeapObject, Pool } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { profileOf } from "./profile.ts";
import { RECEIVER, RESULT, shapeOf } from "./signatures.ts";
import type { World } from "./world.ts";

/** How much some flows differ. Objects of different shapes cost only a test, unless they are passed on. */
const ALIKE = 0;
const IN_SHAPE = 1;
const IN_KIND = 2;

const MAX_DEPTH = 4;
/** Only so many of a flow's objects are looked at. */
const MAX_SAMPLE = 8;
/** How many sets of flows one comparison may look at. */
const MAX_EFFORT = 200;

const SORTS = [NUMBER, STRING, OBJECT];
const ELEMENTS = "[]";

/** What an object holds, by a name that objects of its shape have in common. */
function contentsOf({ fields, elements, extra, remembered }: HeapObject): [string, Pool][] {
  const pools: [string, Pool][] = [...fields, [ELEMENTS, elements ?? extra]];
  for (const [slot, pool] of remembered ?? []) pools.push([`${ELEMENTS}${slot}`, pool]);
  return pools.filter(([, { flow }]) => !isEmpty(flow));
}

/** The user's classes that have a base in common are meant to be mixed. */
function kinOf(object: HeapObject): unknown {
  let root = object.kind === "instance" ? object.class : undefined;
  while (root?.base && !root.base.site.source.isLibrary) root = root.base;
  return root ?? shapeOf(object);
}

/** Whether some two of these sets have nothing in common. */
function haveStrangers(sets: Set<unknown>[]): boolean {
  return sets.some((set, at) => sets.slice(0, at).some((other) => ![...set].some((item) => other.has(item))));
}

class Comparison {
  private effort = 0;

  /** With `byWidth`, whole numbers differ from fractions. */
  flows(all: Flow[], byWidth: boolean, depth = 0): number {
    const flows = [...new Set(all)].map((flow) => without(flow, HOLE)).filter((flow) => !isOnly(flow, NULLISH));
    const joined = without(joinAll(all), HOLE);
    const losesByJoining = (flow: Flow): boolean =>
      isOnly(flow, NUMBER)
        ? !isOnly(joined, NUMBER) || (byWidth && repOf(flow) !== repOf(joined))
        : SORTS.some((sort) => may(joined, sort) && !may(flow, sort));
    if (flows.some(losesByJoining)) return IN_KIND;
    const samples = flows.map(({ objects }) => objects.slice(0, MAX_SAMPLE)).filter(({ length }) => length > 0);
    if (flows.every(({ objects }) => objects.length === joined.objects.length)) return ALIKE;
    const shapes = samples.map((objects) => new Set(objects.map(kinOf)));
    if (haveStrangers(shapes)) return joined.objects.some(({ isCallable }) => isCallable) ? IN_KIND : IN_SHAPE;
    return this.contents(samples, depth) ? IN_KIND : ALIKE;
  }

  /** Whether groups of objects differ in what they hold. */
  contents(groups: HeapObject[][], depth = 0, counts = (_: string): boolean => true): boolean {
    if (depth === MAX_DEPTH || ++this.effort > MAX_EFFORT) return false;
    const byName = new Map<string, Flow[][]>();
    groups.forEach((objects, at) => {
      for (const [name, { flow }] of objects.flatMap(contentsOf))
        if (counts(name)) memoize(byName, name, () => groups.map((): Flow[] => []))[at].push(flow);
    });
    return [...byName].some(
      ([name, flows]) => this.flows(flows.map(joinAll), name.startsWith(ELEMENTS), depth + 1) !== ALIKE,
    );
  }
}

/** Whether one of some flows is already as mixed as all of them together. */
function hasGeneralCase(flows: Flow[]): boolean {
  const sortsIn = (flow: Flow): number => SORTS.filter((sort) => may(flow, sort)).length;
  const all = sortsIn(joinAll(flows));
  return all > 1 && flows.some((flow) => sortsIn(flow) === all);
}

/** The inputs, and the result, in which the copies of a function differ. None if the copies do not pay. */
function payingInputs(copies: Instance[]): number[] {
  const { weight, usedParameters } = profileOf(copies[0].function);
  const isSmall = weight <= SMALL_WEIGHT;
  const flowsOf = (input: number): Flow[] =>
    copies.map((copy) => (input === RESULT ? copy.result : (copy.parameters[input] ?? copy.receiver)).flow);
  const inputs = [RESULT, RECEIVER, ...usedParameters];
  const differences = inputs.map((input) => new Comparison().flows(flowsOf(input), input === RESULT));
  const differing = inputs.filter((_, at) => differences[at] !== ALIKE);
  // One caller's range would widen what every other gets back.
  const results = flowsOf(RESULT).filter((flow) => may(flow, NUMBER));
  const isFormula = isSmall && results.some(({ low, high }) => low !== results[0].low || high !== results[0].high);
  if (isFormula || differing.includes(RESULT)) return inputs;
  // A function that must take anything anyway, and gives back the same, is not worth its length in special cases.
  if (!isSmall && differing.some((input) => hasGeneralCase(flowsOf(input)))) return [];
  return differing.length > 1 || differences.includes(IN_KIND) ? differing : [];
}

export class Payoffs {
  /** Undefined until a first analysis has been looked at, when everything is tried. */
  private readonly inputs: Map<IrFunction, Set<number>> | undefined;
  private readonly splitClasses = new Set<Class>();
  private readonly varyingClasses = new Set<Class>();

  private readonly isSparing: boolean;

  /** A program that is too tangled for a trial gets copies only of its typed code and its small functions. */
  constructor(trial?: World | "sparing") {
    this.isSparing = trial === "sparing";
    if (!trial || trial === "sparing") return;
    this.inputs = new Map();
    const live = new Set(trial.instances);
    for (const siblings of trial.copies.siblings()) {
      const copies = siblings.filter((copy) => live.has(copy));
      if (copies.length < 2 || copies[0].function.site.source.isLibrary) continue;
      for (const input of payingInputs(copies)) memoize(this.inputs, copies[0].function, () => new Set()).add(input);
    }
    const members = new Map<Class, HeapObject[]>();
    for (const object of trial.objects) {
      let irClass = object.kind === "instance" ? object.class : undefined;
      for (; irClass && !irClass.site.source.isLibrary; irClass = irClass.base)
        memoize(members, irClass, (): HeapObject[] => []).push(object);
    }
    for (const [irClass, objects] of members) {
      const each = (chosen: HeapObject[]): HeapObject[][] => chosen.slice(0, 48).map((object) => [object]);
      if (new Comparison().contents(each(objects.filter((object) => object.class === irClass))))
        this.splitClasses.add(irClass);
      const isDeclared = (name: string): boolean =>
        irClass.construction().some((step) => step.kind !== "escape" && step.kind !== "read" && step.name === name);
      if (new Comparison().contents(each(objects), 0, isDeclared)) this.varyingClasses.add(irClass);
    }
  }

  hasCopies(irFunction: IrFunction): boolean {
    if (this.isSparing) return irFunction.site.source.isTyped || profileOf(irFunction).weight <= SMALL_WEIGHT;
    return this.inputs?.has(irFunction) ?? true;
  }

  /** Whether calls that differ in an input get different copies. For the result: whether it is made afresh for each. */
  counts(irFunction: IrFunction, input: number): boolean {
    return this.inputs?.get(irFunction)?.has(input) ?? true;
  }

  /** Whether each `new` of a class gets an abstract object of its own. */
  splits(irClass: Class): boolean {
    const { isLibrary, isTyped } = irClass.site.source;
    if (isLibrary) return irClass.isGeneric;
    return this.isSparing ? isTyped : !this.inputs || this.splitClasses.has(irClass);
  }

  /** Whether the fields that a class declares are followed apart for each abstract object that has them. */
  varies(irClass: Class): boolean {
    return this.splits(irClass) || this.varyingClasses.has(irClass);
  }
}

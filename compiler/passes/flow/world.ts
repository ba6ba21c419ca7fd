// The state of a whole-program analysis: which abstract objects and function instances exist.
//
// Method. Both are made on demand, when an evaluation first asks for them. An abstract object stands for all that one
// instruction of one instance allocates, so copying a function also splits its objects. `copies.ts` decides on the
// instances, and `payoffs.ts` on the classes whose instances are worth telling apart.
//
// Invariants. Asking again gives the same object, so evaluations can be repeated freely, and later passes can ask the
// same questions of the solved world without changing it. Objects are numbered in the order in which they were made.

import type { Diagnostics } from "../../ir/diagnostic.ts";
import { depthFirst } from "../../ir/graph.ts";
import type { Class, Global, Instruction, IrFunction, Program } from "../../ir/ir.ts";
import { extendsClass } from "../../ir/ir.ts";
import { symbolName } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import { Copies } from "./copies.ts";
import { Dynamic } from "./dynamic.ts";
import { inheritElements } from "./elements.ts";
import { Families } from "./families.ts";
import type { Flow } from "./flow.ts";
import { ofConstant } from "./flow.ts";
import { type Field, HeapObject, type ObjectKind, Pool } from "./heap.ts";
import type { Instance } from "./instance.ts";
import type { Limits } from "./limits.ts";
import type { Payoffs } from "./payoffs.ts";
import { Solver } from "./solver.ts";
import { Statics } from "./statics.ts";

/** Past this many allocation sites, the further instances of a user's class are one abstract object. */
const MAX_SITES = 24;
/** Stands for the index of an instruction where there is none, as for a rest parameter's array. */
const NO_INSTRUCTION = -1;

export class World extends Solver {
  readonly program: Program;
  readonly diagnostics: Diagnostics;
  /** Once solved: the instances that can be called. */
  instances: Instance[] = [];
  readonly objects: HeapObject[] = [];
  readonly globals = new Map<Global, Pool>();
  /** Everything that is thrown anywhere. */
  readonly thrown = new Pool();
  /** Whether the program can see when an object dies. */
  showsLifetimes = false;
  /** Whether it may yet be given up for a coarser analysis. */
  isOnTrial = true;
  readonly copies: Copies;
  readonly payoffs: Payoffs;
  readonly families: Families = new Families(this);
  readonly dynamic: Dynamic = new Dynamic(this);
  /** For each switch on the dynamic functions: the instance that each of them runs. */
  readonly dispatched = new Map<Instruction, Map<HeapObject, Instance | undefined>>();
  readonly statics: Statics = new Statics(this);
  /** The symbols that are made at run time, by the name that stands for them. */
  readonly symbols = new Map<string, HeapObject>();
  /** The fields that the instances of a class's subclasses have in common. */
  readonly sharedFields = new Map<Class, Map<string, Field>>();
  /** For each generator function: a pool that holds something once its `prototype` has been asked for. */
  readonly askedPrototypes = new Map<IrFunction, Pool>();
  /** The classes of arrays whose prototypes may have elements. */
  readonly elementLenders: Class[] = [];
  /** Holds something if a prototype of strings, numbers or booleans may have elements. */
  readonly primitivesInherit = new Pool();
  /** By a description of what they do. */
  readonly delegates = new Map<string, IrFunction>();
  private readonly siteCounts = new Map<Class, number>();
  private readonly sharedInstances = new Map<Class, HeapObject>();

  constructor(program: Program, diagnostics: Diagnostics, payoffs: Payoffs, limits: Limits) {
    super(limits);
    this.program = program;
    this.diagnostics = diagnostics;
    this.payoffs = payoffs;
    this.copies = new Copies(this, payoffs);
  }

  protected widen(flow: Flow): Flow {
    return this.families.widen(flow);
  }

  isOverBudget(): boolean {
    const { trial } = this.limits;
    if (!this.isOnTrial || !trial) return false;
    const { programWeight, typedLead } = this.copies;
    const allowance = trial.freeSteps + programWeight * trial.steps[typedLead >= 0 ? "typed" : "untyped"];
    return this.families.enrolledCount > 0 || this.steps > allowance || -typedLead > trial.untypedLead;
  }

  global(global: Global): Pool {
    return memoize(this.globals, global, () => {
      const pool = new Pool();
      if (global.initial) pool.flow = ofConstant(global.initial.value);
      return pool;
    });
  }

  entryPoint(irFunction: IrFunction): Instance {
    return this.copies.entryPoint(irFunction);
  }

  /** The instance that a call or an accessor reaches. `receivers` are those for which this function is the target. */
  callee(
    caller: Instance,
    call: Instruction,
    irFunction: IrFunction,
    closure: HeapObject | undefined,
    receivers = caller.flowOf(call.args[call.op === "call" ? 1 : 0]),
    given?: Flow[],
  ): Instance {
    return this.copies.choose(caller, call, irFunction, closure, receivers, given);
  }

  /** Forgets the copies that every call has left. */
  dropUncalled(): void {
    const roots = [this.program.entry, this.program.raise].map((irFunction) => this.entryPoint(irFunction));
    const called = new Set(depthFirst(roots, (instance) => instance.allCallees()).finished);
    // A continuation may linger in a flow, and its code is part of the instance that made it.
    const makers = this.objects.flatMap(({ kind, creator }) =>
      kind === "continuation" && creator && !called.has(creator) ? [creator] : [],
    );
    if (makers.length === 0) {
      this.instances = this.made.filter((instance) => called.has(instance));
      return;
    }
    for (const maker of makers) memoize(roots[0].callees, NO_INSTRUCTION, () => new Set<Instance>()).add(maker);
    this.dropUncalled();
  }

  /** The object that an instruction allocates. `prepare` runs once, to give it its fields. */
  allocation(
    instance: Instance,
    { index, site }: Instruction,
    kind: ObjectKind,
    name: string,
    prepare: (object: HeapObject) => void,
  ): HeapObject {
    return memoize(instance.allocations, index, () => {
      const object = this.ownedBy(instance, this.newObject(kind, name, site));
      prepare(object);
      return object;
    });
  }

  /** The instances of a class are one abstract object, unless it pays to have one for each allocation site. */
  instanceOf(irClass: Class, instance: Instance, index: number, hasOwnPrototype = false): HeapObject {
    const make = (): HeapObject => this.newInstance(irClass);
    return memoize(instance.allocations, index, () =>
      hasOwnPrototype || this.takesSite(irClass)
        ? this.ownedBy(instance, make())
        : memoize(this.sharedInstances, irClass, make),
    );
  }

  restArray(instance: Instance): HeapObject {
    return this.instanceOf(this.program.classes.array, instance, NO_INSTRUCTION);
  }

  private takesSite(irClass: Class): boolean {
    if (irClass.elements === "array") return true;
    if (!this.payoffs.splits(irClass)) return false;
    const count = (this.siteCounts.get(irClass) ?? 0) + 1;
    this.siteCounts.set(irClass, count);
    return irClass.site.source.isLibrary || count <= MAX_SITES;
  }

  private ownedBy(creator: Instance, object: HeapObject): HeapObject {
    object.creator = creator;
    for (let at: Instance | undefined = creator; at && !at.hasObjects; at = at.parent) at.hasObjects = true;
    return object;
  }

  newObject(kind: ObjectKind, name: string, site: HeapObject["site"]): HeapObject {
    const object = new HeapObject(this.objects.length, kind, name, site);
    this.objects.push(object);
    return object;
  }

  newInstance(irClass: Class): HeapObject {
    const object = this.newObject("instance", irClass.name, irClass.site);
    object.class = irClass;
    if (irClass.elements === "array") object.elements = new Pool();
    if (this.elementLenders.some((lender) => extendsClass(irClass, lender))) inheritElements(this, object);
    object.isAccessor = irClass === this.program.classes.accessor;
    if (irClass === this.program.classes.symbol) {
      object.symbolName = symbolName(undefined, `made ${object.id}`);
      this.symbols.set(object.symbolName, object);
    }
    return object;
  }
}

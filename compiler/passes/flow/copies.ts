// Chooses the instance that each call reaches, so that what one caller passes does not widen another's values.
//
// Method. Calls whose arguments have the same signature share a copy. A function has an allowance of copies for each
// level of detail, and once one is spent its further calls are described more coarsely, in the end all alike. A copy
// that returns an object of its own making serves one call only, since two such objects may be put to different uses.
//
// Flows grow after a copy has been chosen. A call that has its copy to itself takes the copy along, under the new
// signature. A call that shares its copy leaves, before passing anything new. So a copy that is left behind has only seen
// part of what its successor sees, and adds nothing to the result; it is dropped if nothing calls it any more.
//
// Invariants. The caller passes its arguments to whichever copy is chosen, so no choice can make the analysis wrong.
// Once the flows are solved, each call keeps its last choice. A call into the library leads to a bounded number of
// copies of each function there, and copying stops altogether at a fixed multiple of the program's size.
import type { Instruction, IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { EMPTY, type Flow } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import type { Payoffs } from "./payoffs.ts";
import { profileOf } from "./profile.ts";
import { soleObject } from "./prototypes.ts";
import { type Detail, hasDynamicData, inputsOf, RESULT, signatureOf } from "./signatures.ts";
import type { Solver } from "./solver.ts";

/** A function may be copied in this much detail while its copies stay within both limits. */
interface Allowance {
  detail: Detail;
  copies: number;
  weight: number;
}

const UNLIMITED = { copies: Infinity, weight: Infinity };
const ONE_COPY: Allowance[] = [{ detail: "none", ...UNLIMITED }];
const LIBRARY: Allowance[] = [
  { detail: "values", copies: 24, weight: 1000 },
  { detail: "ranges", ...UNLIMITED },
  ...ONE_COPY,
];
const DELEGATE: Allowance[] = [
  { detail: "values", copies: 3, weight: Infinity },
  { detail: "objects", copies: 8, weight: Infinity },
  ...ONE_COPY,
];
const LARGE_FUNCTION: Allowance[] = [
  { detail: "objects", copies: 24, weight: 3000 },
  { detail: "shapes", copies: 32, weight: 6000 },
  ...ONE_COPY,
];
const SMALL_FUNCTION: Allowance[] = [{ detail: "values", copies: 24, weight: Infinity }, ...LARGE_FUNCTION.slice(1)];

/** The weight up to which even different ranges and literals earn a copy. */
export const SMALL_WEIGHT = 64;
/** The further copies of the user's functions may weigh this much, plus as much as their first copies. */
const FREE_WEIGHT = 20_000;
/** How many copies of one library function a call from outside the library's copies may lead to. */
const MAX_COPIES_PER_ROOT = 16;
/** All instances together may weigh FREE_WEIGHT plus this many times the program. Then a call leads to one copy of each. */
const AMPLE_COPIES = 7;
/** And past this, the further calls of each library function share one. */
const MAX_COPIES = 10;
/** How far up the parents to look for recursion, or for the maker of an object. */
const MAX_GENERATIONS = 24;

interface Copy {
  instance: Instance;
  /** The position of its allowance. */
  level: number;
  signature: string;
  /** The instruction for which it was made. */
  call: Instruction | undefined;
  /** The calls that chose it by its signature. */
  callers: Set<number>;
  /** Once it is known to return an object of its own: the one call that may use it. */
  owner?: number;
  inspectedResult?: Flow;
  /** The library's copies that one call from elsewhere has led to. */
  relatives?: Map<IrFunction, Copy[]>;
}

/** The copies of a function, or of one closure of it. One that `isPerReceiver` has a family for each sole receiver. */
interface Family {
  function: IrFunction;
  closure: HeapObject | undefined;
  allowances: Allowance[];
  counts: (input: number) => boolean;
  bySignature: Map<string, Copy>;
  /** By the number of the calling instruction. */
  chosen: Map<number, Copy>;
}

function* ancestry(instance: Instance | undefined): Generator<Instance> {
  let current = instance;
  for (let count = 0; current && count < MAX_GENERATIONS; count++, current = current.parent) yield current;
}

export class Copies {
  private readonly solver: Solver;
  private readonly payoffs: Payoffs;
  private readonly families = new Map<IrFunction, Map<HeapObject | string | undefined, Family>>();
  private readonly records = new Map<Instance, Copy>();
  /** For each function, the copies beyond the first of each family. */
  private readonly furtherCopies = new Map<IrFunction, number>();
  private spareWeight = FREE_WEIGHT;
  private readonly reached = new Set<IrFunction>();
  /** Of the functions that have been reached, and of all their instances. */
  programWeight = 0;
  private totalWeight = 0;
  /** By how much the program's typed functions outweigh its untyped ones. */
  typedLead = 0;

  constructor(solver: Solver, payoffs: Payoffs) {
    this.solver = solver;
    this.payoffs = payoffs;
  }

  /** The one instance of a function that has no captures and no caller in the program. */
  entryPoint(irFunction: IrFunction): Instance {
    const family = this.familyOf(irFunction, undefined, EMPTY);
    return (family.bySignature.get("entry") ?? this.make(family, 0, "entry", undefined, undefined)).instance;
  }

  choose(
    caller: Instance,
    call: Instruction,
    irFunction: IrFunction,
    closure: HeapObject | undefined,
    receivers: Flow,
    given?: Flow[],
  ): Instance {
    const family = this.familyOf(irFunction, closure, receivers);
    const number = caller.firstNumber + call.index;
    const current = family.chosen.get(number);
    if (current && !(this.solver.isSolving && current.callers.has(number))) return current.instance;
    const inputs =
      family.allowances === ONE_COPY ? [] : inputsOf(caller, call, irFunction, receivers, family.counts, given);
    const chosen = this.find(family, caller, call, inputs, current);
    if (chosen === current) return chosen.instance;
    const callees = memoize(caller.callees, call.index, () => new Set<Instance>());
    if (current) callees.delete(current.instance);
    current?.callers.delete(number);
    callees.add(chosen.instance);
    family.chosen.set(number, chosen);
    return chosen.instance;
  }

  /** The instances of each function or closure that were chosen for their arguments. */
  *siblings(): Generator<Instance[]> {
    for (const { chosen, allowances } of [...this.families.values()].flatMap((families) => [...families.values()])) {
      const copies = [...new Set(chosen.values())].filter(({ level }) => allowances[level].detail !== "none");
      if (copies.length > 1 && allowances !== DELEGATE) yield copies.map(({ instance }) => instance);
    }
  }

  private familyOf(irFunction: IrFunction, closure: HeapObject | undefined, receivers: Flow): Family {
    const sole = irFunction.isPerReceiver && !hasDynamicData(receivers) && soleObject(receivers);
    const families = memoize(this.families, irFunction, () => new Map());
    return memoize(families, sole ? `${closure?.id} ${sole.id}` : closure, (): Family => {
      let allowances = irFunction.isSpecialized ? LIBRARY : ONE_COPY;
      let counts = (_: number): boolean => true;
      if (irFunction.delegatesOn !== undefined) {
        allowances = DELEGATE;
        counts = (): boolean => false;
      } else if (!irFunction.site.source.isLibrary && this.payoffs.hasCopies(irFunction)) {
        allowances = profileOf(irFunction).weight <= SMALL_WEIGHT ? SMALL_FUNCTION : LARGE_FUNCTION;
        counts = (input): boolean => this.payoffs.counts(irFunction, input);
      }
      return { function: irFunction, closure, allowances, counts, bySignature: new Map(), chosen: new Map() };
    });
  }

  private find(family: Family, caller: Instance, call: Instruction, inputs: Flow[], current: Copy | undefined): Copy {
    const number = caller.firstNumber + call.index;
    const last = family.allowances.length - 1;
    // Little is known of a dynamic object, so a copy would learn little.
    const isVain = family.allowances === LIBRARY && inputs.some(hasDynamicData);
    for (let level = isVain ? last : (current?.level ?? 0); ; level++) {
      const { detail } = family.allowances[level];
      const signature = signatureOf(inputs, detail);
      const serves = (copy: Copy): boolean =>
        copy.signature === signature && (detail === "none" || this.isOpenTo(family, copy, number));
      const taken = (copy: Copy): Copy => {
        if (detail !== "none") copy.callers.add(number);
        return copy;
      };
      if (current && serves(current)) return current;
      const isOwn = current !== undefined && (current.owner ?? (current.callers.size === 1 && number)) === number;
      const equal = family.bySignature.get(signature);
      // Objects that have been given out would stay in the caller's flows.
      if ((isVain || !(isOwn && current.instance.hasObjects)) && equal && serves(equal)) return taken(equal);
      if (isOwn && !isVain) return this.rename(family, current, signature);
      const forced = detail === "none" ? undefined : this.boundingCopy(family, caller, call);
      if (forced) return forced;
      if (this.mayCopy(family, level)) return taken(this.make(family, level, signature, caller, call));
    }
  }

  /** The first call to find that a copy returns an object of its own making takes that copy for itself. */
  private isOpenTo(family: Family, copy: Copy, number: number): boolean {
    const { instance } = copy;
    const result = instance.result.flow;
    if (copy.owner === undefined && instance.hasObjects && result !== copy.inspectedResult && family.counts(RESULT)) {
      copy.inspectedResult = result;
      const isOwn = ({ creator }: HeapObject): boolean =>
        creator !== undefined && creator.id >= instance.id && [...ancestry(creator)].includes(instance);
      if (result.objects.some(isOwn)) copy.owner = copy.callers.values().next().value ?? number;
    }
    return (copy.owner ?? number) === number;
  }

  private rename({ bySignature }: Family, copy: Copy, signature: string): Copy {
    if (bySignature.get(copy.signature) === copy) bySignature.delete(copy.signature);
    copy.signature = signature;
    bySignature.set(signature, copy);
    return copy;
  }

  /** The copy that a call must use, whatever its arguments, so that copying comes to an end. */
  private boundingCopy(family: Family, caller: Instance, call: Instruction): Copy | undefined {
    const isLibrary = family.allowances === LIBRARY;
    for (const ancestor of ancestry(caller)) {
      if (ancestor.function !== family.function || ancestor.closure !== family.closure) continue;
      const copy = this.records.get(ancestor) as Copy;
      if (!isLibrary || copy.call === call) return copy;
    }
    const earlier =
      isLibrary && !family.closure ? this.records.get(caller)?.relatives?.get(family.function) : undefined;
    return earlier?.[this.exceeds(AMPLE_COPIES) ? 0 : MAX_COPIES_PER_ROOT - 1];
  }

  private exceeds(copies: number): boolean {
    return this.totalWeight > FREE_WEIGHT + copies * this.programWeight;
  }

  private mayCopy({ function: irFunction, allowances, chosen }: Family, level: number): boolean {
    const { detail, copies, weight } = allowances[level];
    if (chosen.size === 0 || detail === "none") return true;
    if (this.exceeds(allowances === LIBRARY || allowances === DELEGATE ? MAX_COPIES : AMPLE_COPIES)) return false;
    const count = (this.furtherCopies.get(irFunction) ?? 0) + 2;
    const each = profileOf(irFunction).weight;
    return (
      count <= copies &&
      count * each <= weight &&
      (allowances === LIBRARY || allowances === DELEGATE || each <= this.spareWeight)
    );
  }

  private make(
    family: Family,
    level: number,
    signature: string,
    caller: Instance | undefined,
    call: Instruction | undefined,
  ): Copy {
    const { function: irFunction, closure } = family;
    const parent = closure?.creator ?? caller;
    const instance = this.solver.instantiate(irFunction, closure, parent);
    const copy: Copy = { instance, level, signature, call, callers: new Set() };
    this.totalWeight += instance.flows.length;
    if (!this.reached.has(irFunction)) {
      const { isLibrary, isTyped } = irFunction.site.source;
      this.programWeight += instance.flows.length;
      if (!isLibrary) this.typedLead += isTyped ? instance.flows.length : -instance.flows.length;
    }
    this.reached.add(irFunction);
    const isFirst = family.chosen.size === 0;
    if (!isFirst) this.furtherCopies.set(irFunction, (this.furtherCopies.get(irFunction) ?? 0) + 1);
    if (!irFunction.site.source.isLibrary) {
      if (!isFirst) this.spareWeight -= profileOf(irFunction).weight;
      else if (!closure) this.spareWeight += profileOf(irFunction).weight;
    } else if (irFunction.isSpecialized || closure) {
      copy.relatives = (parent && this.records.get(parent)?.relatives) ?? new Map();
      memoize(copy.relatives, irFunction, (): Copy[] => []).push(copy);
    }
    this.records.set(instance, copy);
    family.bySignature.set(signature, copy);
    return copy;
  }
}

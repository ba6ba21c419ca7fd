// The analysis's picture of memory: one abstract object per allocation site, holding pools.
import type { Class, IrFunction, Site } from "../../ir/ir.ts";
import { isHiddenName } from "../../ir/names.ts";
import type { Family } from "./families.ts";
import { EMPTY, type Flow } from "./flow.ts";
import type { Instance } from "./instance.ts";

/** A place that values flow into. Its readers are evaluated again whenever it grows. */
export class Pool {
  flow: Flow = EMPTY;
  rangeGrowths = 0;
  /** The numbers of the instructions to wake. Undefined if nothing has ever read it. */
  readers: number[] | undefined;
}

export class Field extends Pool {
  readonly name: string;
  /** Whether the object has it from birth. Other fields appear by assignment, or are only ever looked for. */
  isInitial: boolean;
  readonly isHidden: boolean;
  readonly attributes: number;
  /** Whether it ever counted as initial. */
  readonly isExpected: boolean;
  /** Whether a key that is known when compiling may delete it, or change its attributes. */
  mayBeDeleted = false;
  mayBeDescribed = false;

  constructor(name: string, isInitial: boolean, attributes = 0) {
    super();
    this.name = name;
    this.isInitial = isInitial;
    this.isExpected = isInitial;
    this.isHidden = isHiddenName(name);
    this.attributes = attributes;
  }
}

export type ObjectKind =
  "literal" | "instance" | "closure" | "function" | "class" | "namespace" | "prototype" | "standIn" | "continuation";

const CALLABLE_KINDS = new Set<ObjectKind>(["closure", "function", "class", "standIn", "continuation"]);

export class HeapObject {
  readonly id: number;
  readonly kind: ObjectKind;
  readonly name: string;
  readonly site: Site;
  isCallable: boolean;
  /** Whether it stands for exactly one object, which exists before the program runs. */
  isStatic = false;
  /** The class that made an instance. */
  class: Class | undefined;
  /** The class or module that declares the members of a class, a namespace or a prototype. */
  declaration: Class | undefined;
  function: IrFunction | undefined;
  /** The function instance that allocates it, unless several do. */
  creator: Instance | undefined;
  /** For a symbol: the name of the properties that it is the key of. */
  symbolName: string | undefined;
  /** Whether it is an `Accessor` of the library, which a property holds in place of a value. */
  isAccessor = false;
  /** Set once it has been in a flow of too many objects. */
  family: Family | undefined;
  /** Whether it is never made, and stands for all the members of its family. */
  isRepresentative = false;
  /** Whether its properties are only looked up at run time. */
  isDynamic = false;
  /** The values that fields are born with, where no instruction stores them. */
  births: Map<string, Flow> | undefined;
  readonly fields = new Map<string, Field>();
  /** Set for arrays. */
  elements: Pool | undefined;
  /** Values stored under strings that are only known at run time. */
  extra = new Pool();
  /** Holds nothing; wakes its readers when a property appears, or one of the flags below is raised. */
  readonly shape = new Pool();
  /** What the object keeps in C containers, by slot name. */
  remembered: Map<string, Pool> | undefined;
  /** Objects whose properties are copied into this one. */
  copiedFrom: Set<HeapObject> | undefined;
  /** Whether C looks its properties up by name. */
  isReflected = false;
  /** Whether the order of its keys can be seen. */
  isEnumerated = false;
  /** Whether its fields may be added in an order other than that of `fields`. */
  isUnordered = false;
  /** Whether C asks for its prototype. */
  isSearched = false;
  /** Whether the program asks a generator for its prototype. */
  isPrototypeRead = false;
  /** The declared members that C must be able to find. */
  readonly listedMembers = new Set<string>();
  /** Those of them that dynamic code may get. */
  releasedMembers: Set<string> | undefined;
  /** Those of its members that `needsName` which C must be able to give. */
  namedMembers: Set<string> | undefined;
  /** Whether some property may be deleted, and whether any may. */
  hasDeletions = false;
  deletesAny = false;
  /** Whether the attributes of some property may change, of any, and of an element or the length. */
  isDescribed = false;
  describesAny = false;
  describesElements = false;
  /** Whether an array is born with prototypes that may have elements. */
  inheritsElements = false;
  holdsAccessors = false;
  mayBeFrozen = false;
  /** Whether the general case turns what is stored in it into strings, as it does for `process.env`. */
  holdsOnlyStrings = false;
  /** The number of elements that an array literal starts with. */
  initialLength = 0;
  mayShrink = false;
  mayGrow = false;
  /** Whether an array may keep its elements in a table, or have keys such as -1. runtime-c/core/sparse.h says how. */
  mayBeSparse = false;

  constructor(id: number, kind: ObjectKind, name: string, site: Site) {
    this.id = id;
    this.kind = kind;
    this.name = name;
    this.site = site;
    this.isCallable = CALLABLE_KINDS.has(kind);
  }

  /** Whether it is a typed array. */
  get isView(): boolean {
    return this.kind === "instance" && !this.elements && this.class?.elements !== undefined;
  }
}

/** The facts about an object that start false, and that the analysis may find to be true. */
export type Flag = { [Name in keyof HeapObject]: HeapObject[Name] extends boolean ? Name : never }[keyof HeapObject];

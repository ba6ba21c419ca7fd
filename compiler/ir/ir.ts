// The intermediate representation: functions of basic blocks, in which each instruction is also the value that it
// yields. Operations have JavaScript's meaning; the flow analysis later gives each value its type.

import type { VIEW_SIZES } from "../lib/constants.ts";
import type { Refusal } from "./diagnostic.ts";

export interface Source {
  path: string;
  isLibrary: boolean;
  /** In a package, what cannot be compiled throws when it is reached, and does not stop the build. */
  isPackage?: boolean;
  /** Whether its types add checks. They do not in the library, in JavaScript or under `@ts-nocheck`. */
  isTyped: boolean;
  lineCount: number;
  /** The 1-based line and column of a character offset. */
  locate(offset: number): { line: number; column: number };
}

export interface Site {
  source: Source;
  start: number;
  end: number;
}

export type Constant = undefined | null | boolean | number | string;

export type Comparison = "===" | "<" | "<=" | ">" | ">=";
export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "**" | "&" | "|" | "^" | "<<" | ">>" | ">>>";

/** A question about a value. A comparison takes its other side from the instruction's second argument. */
export type Test =
  | { kind: "truthy" }
  | { kind: "nullish" }
  | { kind: "typeof"; name: string }
  /** Whether a class's constructor made the value, whatever its prototype is now. The library's `instanceof`. */
  | { kind: "instanceof"; class: Class }
  /** Whether the second argument is on the value's prototype chain. */
  | { kind: "inherits" }
  | { kind: "trait"; trait: Trait }
  | { kind: "compare"; operator: Comparison }
  | ({ kind: "has" } & Key)
  | ({ kind: "field"; test: Test } & Key);

/** What the library asks the analysis about an object, to choose a short cut. passes/flow/traits.ts defines each. */
export type Trait =
  | "isObject"
  | "isArray"
  | "isIrregular"
  | "isReparented"
  | "inheritsKeys"
  | "iteratesByIndex"
  | "isOrdinaryArray"
  | "isPlainArray"
  | "isSubclassed"
  | "isAltered"
  | "mayBeModule"
  | "isConstructor"
  | "hasFixedSuper";

/** The name of a property. In the library, it finds the internal member of that name if the object has one. */
export interface Key {
  name: string;
  isInternal?: boolean;
}

/**
 * How far an access by a computed key reaches.
 * - "full": JavaScript's meaning.
 * - "record": the same, but only among the object's own stored properties. The library's dictionaries inherit nothing.
 * - "chain" and "own": what is held there, along the prototype chain or in the object alone. No accessor runs, and no
 *   attribute is honoured. The general case is written with these, in lib/core/model.
 */
export type Reach = "full" | "record" | "chain" | "own";

/** An operation whose value exists before the program runs. */
export type StaticValue =
  /** One that is `lacking` marks a place that the build lists if it can run. */
  | { op: "const"; value: Constant; lacking?: Refusal }
  | { op: "functionValue"; function: IrFunction }
  | { op: "classValue"; class: Class }
  | { op: "prototypeValue"; class: Class }
  | { op: "symbol"; name: string };

/** The sorts of value that a TypeScript type admits. Undefined and null are always let through. */
export interface Expectation {
  number: boolean;
  string: boolean;
  boolean: boolean;
  object: boolean;
  /** Set if no built-in method is of the type. A dictionary yields those that it inherits, for some keys. */
  excludesInherited?: boolean;
}

/** What reading an absent element gives. "hole" is a read known to be in bounds, where only a hole is absent. */
export type Missing = "undefined" | "nan" | "throw" | "hole";

export type Conversion = "toStringFirst" | "toNumberFirst" | "toDefault" | "toKeyOn";

export type Callee =
  | { kind: "function"; function: IrFunction }
  | { kind: "value" }
  | ({ kind: "method" } & Key)
  /** The call's `this` is `new.target`. */
  | { kind: "constructor" };

export type Operation =
  | StaticValue
  | { op: "parameter"; position: number }
  | { op: "this" }
  | { op: "callee" }
  | { op: "capture"; position: number }
  | { op: "caught" }
  | { op: "phi" }
  | { op: "getLocal"; local: Local }
  | { op: "setLocal"; local: Local }
  /** With `isReady`, the variable's declaration is known to have run. */
  | { op: "getGlobal"; global: Global; isReady?: boolean }
  | { op: "setGlobal"; global: Global; initializes: boolean; isReady?: boolean }
  /** With `keepsBigInt`, the second operand is a constant that takes the type of the first, as in `++` and `~`. */
  | { op: "arithmetic"; operator: Arithmetic; keepsBigInt?: boolean }
  | { op: "negate" }
  /** Turns an object into a primitive or a key. For a key, a second argument is the value that it will be used on. */
  | { op: "convert"; to: Conversion }
  | { op: "toNumber"; keepsBigInt?: boolean }
  | { op: "not" }
  | { op: "typeof" }
  /** With `appends`, the first string belongs to one variable alone until it is sealed, and may grow in place. */
  | { op: "concat"; appends?: boolean }
  | { op: "seal" }
  | { op: "test"; test: Test }
  | { op: "refine"; test: Test; holds: boolean }
  | { op: "assume"; expectation: Expectation }
  | { op: "defined" }
  /** The `promised` fields are there from the start too. What follows stores them before anything can look. */
  | { op: "newObject"; keys: string[]; promised?: FieldShape[] }
  | { op: "newArray" }
  /** For a subclass that is only known at run time, it takes `new.target` and the prototype. */
  | { op: "newInstance"; class: Class }
  | { op: "newClosure"; function: IrFunction; promised?: FieldShape[] }
  | { op: "continuation" }
  /** With `forCall`, a method yields undefined and the call that follows dispatches on the receiver. */
  | ({ op: "getField"; forCall?: boolean; isBuiltin?: boolean } & Key)
  /** A store that `defines` ignores setters. A "placeholder" is the undefined of a field without an initialiser. */
  | ({ op: "setField"; defines?: "value" | "placeholder"; isSloppy?: boolean } & Key)
  /** With `forCall`, the value is called at once. */
  | { op: "getIndex"; missing: Missing; reach: Reach; forCall?: boolean; isBelowLength?: boolean }
  /** What `isSloppy` does nothing where an attribute forbids it, and does not throw. */
  | { op: "setIndex"; reach: Reach; isSloppy?: boolean }
  | { op: "hasIndex"; reach: Reach }
  | { op: "delete"; reach: Reach }
  /** Arguments: the function value, `this`, then the call's own, or one array of them when `spread` is set. */
  | { op: "call"; callee: Callee; spread: boolean; text: string; isBelowLength?: boolean }
  | { op: "native"; native: Native }
  /** The `fallback` takes the first arguments that are not plain arrays. */
  | { op: "intrinsic"; name: string; fallback?: IrFunction }
  /** Stops the build if the analysis reaches it. */
  | { op: "unsupported"; refusal: Refusal }
  | Terminator;

export type Terminator =
  | { op: "jump" }
  | { op: "branch" }
  /** Successors: the guarded code and its handler. */
  | { op: "try" }
  /** Successors: the rest of a coroutine's set-up, and its body, which runs when the continuation is called. */
  | { op: "spawn" }
  | { op: "suspend" }
  | { op: "finish" }
  | { op: "return" }
  | { op: "throw"; rethrows: boolean };

export type Instruction = Operation & {
  args: Instruction[];
  site: Site;
  block: Block;
  /** The position in the function's instruction list. */
  index: number;
  /** The source variable that first held the value. */
  label?: string;
  /** Whether -0 and 0 are the same to all that uses the value. */
  isSignless?: boolean;
};

export type InstructionOf<Op extends Operation["op"]> = Extract<Instruction, { op: Op }>;

export interface Block {
  index: number;
  /** Phis come first, with an argument per predecessor; a terminator comes last. */
  instructions: Instruction[];
  successors: Block[];
  predecessors: Block[];
  /** Where an exception raised in this block goes. */
  handler: Block | undefined;
}

export interface Local {
  name: string;
  /** In a debug build: the local that gets a copy of each value, and stays in memory for the debugger to show. */
  shownAs?: Local;
  isShown?: boolean;
}

export interface Global {
  name: string;
  source: Source;
  /** Set when the variable has this value before any code runs. */
  initial?: { value: Constant };
  /** Whether each use first makes sure that it has been set. */
  isLazy?: boolean;
  /** For the variable that keeps a regular expression literal. */
  pattern?: { source: string; flags: string };
}

export interface Body {
  /** In reverse post-order once the body is finished. */
  blocks: Block[];
  instructions: Instruction[];
  /** For each instruction, the indexes of those that take it as an argument. */
  users: number[][];
}

/** What a stack trace calls one of the user's functions. */
export interface Title {
  name: string;
  /** Whether it is the top level of a module, which has no name. */
  isModule?: boolean;
  /** Whether it is the constructor of an error, which that error's own trace leaves out. */
  makesError: boolean;
}

export interface IrFunction {
  name: string;
  /** The library's functions have none, nor have those that the compiler makes up. */
  title?: Title;
  site: Site;
  /** Includes the rest parameter. */
  parameterCount: number;
  hasRest: boolean;
  /** Whether the first parameter is an extra one, which every call fills with the number of its arguments. */
  takesCount?: boolean;
  /** In the library: whether calls with different arguments get different copies. */
  isSpecialized: boolean;
  /** The function whose instructions, which have no branches, replace a direct call. */
  expansion?: IrFunction;
  /**
   * For a function that does one instruction's work for many: the position of the argument that it tells apart. It takes
   * the instruction's arguments, then the instruction's site and its message for a call that fails.
   */
  delegatesOn?: number;
  /** Whether each receiver gets its own copy. */
  isPerReceiver?: boolean;
  /** As `inspect` names it: "Function", "AsyncFunction" and so on, or "class" for one that cannot be called. */
  sort?: string;
  /** Faster forms of a library method, for a number of arguments or for an index that is in bounds. */
  variants?: Map<number | "inside", IrFunction>;
  /** Its `length`. */
  arity?: number;
  /** A bound function accepts `new`, but has no `prototype`. */
  isBound?: boolean;
  /** Whether it is a built-in method that takes any `this`. */
  isUnbranded?: boolean;
  text?: () => string;
  /** What `new` runs, with `new.target` for `this`. It shares the function's captures. */
  factory?: () => IrFunction;
  construction?: () => UseOfThis[];
  /** Lowers the function on first use, so that unused library code costs nothing. */
  body(): Body;
}

export type ElementType = "array" | "view" | keyof typeof VIEW_SIZES;

export interface FieldShape {
  name: string;
  /** `READ_ONLY` and the other flags of lib/constants.ts. */
  attributes: number;
}

/** What a constructor does with its instance, in order, once its base's has run. A field `holdsThis` if its value is an arrow function that uses the instance. */
export type UseOfThis =
  /** A declared field. It gets a value at once, is undefined for now, or is absent until it is assigned. */
  | ({ kind: "define" | "declare" | "reserve"; holdsThis?: boolean } & FieldShape)
  | { kind: "assign" | "mayAssign" | "read"; name: string; holdsThis?: boolean }
  /** Other code may see the instance. */
  | { kind: "escape" };

/** A property that a declaration gives to a prototype, a class or a namespace. It takes no room at run time. */
export interface Member {
  value?: StaticValue;
  getter?: IrFunction;
  setter?: IrFunction;
  attributes: number;
  /** Whether the getter only reads the length of an array or a typed array. */
  isLength?: boolean;
  /** Whether code uses it without looking it up, so that it cannot be replaced. */
  isFixed?: boolean;
  /** Whether a key that is only known at run time is refused, because the analysis could rule nothing out after it. */
  needsName?: boolean;
}

/** A class that is defined once, and whose base and members are known when compiling. Or a module, as an object. */
export interface Class {
  name: string;
  site: Site;
  sort: "class" | "namespace" | "bareNamespace";
  base: Class | undefined;
  /** Whether it only lends its members to its subclasses, and has no place on their prototype chains. */
  isAbstract?: boolean;
  /** Whether its prototype has no `constructor`, as those of the built-in iterators have none. */
  isAnonymous?: boolean;
  /** Whether its instances pass for its base's. */
  isTransparent?: boolean;
  /** Whether any key may be added to it, though it is built in. */
  isExtensible?: boolean;
  /** Whether it is one of Node's modules, which packages add to and patch. */
  isNodeModule?: boolean;
  /** In the library: whether the analysis tells its instances apart by where they are made. */
  isGeneric: boolean;
  elements: ElementType | undefined;
  /** What `typeof` gives, for a class whose instances are primitives to the program. */
  primitive?: string;
  /** The names, inherited ones too, that only the library sees. They are kept as hidden names. */
  internals: Set<string>;
  construction(): UseOfThis[];
  /** Those of the prototype, of the class itself, and of each instance. */
  members: Map<string, Member>;
  statics: Map<string, Member>;
  instanceMembers: Map<string, Member>;
  /** The static fields that are set before any code can reach the class. */
  earlyStatics: string[];
  /** Runs field initialisers and the constructor on a new instance. */
  initializer: IrFunction;
  /** Whether the constructor may return an object to use instead of the new one. */
  mayReturnOther?: boolean;
  usesNewTarget?: boolean;
  /** Allocates and initialises, for `new` on a class that is only known at run time. Its `this` is `new.target`. */
  factory: IrFunction;
  /** What calling it without `new` runs. */
  call?: () => IrFunction | undefined;
}

export type NativeType =
  | "int"
  | "length"
  | "double"
  | "boolean"
  | "string"
  | "optionalString"
  | "cstring"
  | "bigint"
  | "optionalBigInt"
  | "handle"
  | "optionalHandle"
  | "view"
  | "array"
  | "object"
  | "value"
  | "void"
  | "never";

/** A C function. */
export interface Native {
  name: string;
  site: Site;
  parameters: NativeType[];
  /** For each parameter that is a view, what C takes it for: an array of bytes, of numbers, or memory as it is. */
  viewUses: ("bytes" | "numbers" | "memory")[];
  result: NativeType;
  /** A macro or inline function, which takes no prototype. */
  isInline: boolean;
  headers: string[];
  sources: string[];
  libraries: string[];
}

/** The choices of a build that change the program's C. */
export interface Settings {
  /** Whether errors record where they were made. */
  traces?: boolean;
  /** For a debugger: nothing is optimised, and variables keep their names. */
  debug?: boolean;
  /** For a profiler: functions keep their names, and those that may take long are not inlined. */
  profile?: boolean;
}

export interface Program {
  settings: Settings;
  entry: IrFunction;
  /** The top-level code of the user's modules, in the order in which it runs. */
  modules: IrFunction[];
  /** Throws the errors that C raises. */
  raise: IrFunction;
  /** The code of `Function.prototype`. */
  emptyFunction: IrFunction;
  /** Whether JavaScript or Node gives the instances of a global class a member. */
  promisesMember(className: string, member: string): boolean | undefined;
  classes: Record<BuiltInClass, Class>;
  /** The library's function for the general case of an operation. */
  general(operation: GeneralOperation): IrFunction;
  /** The library's function for an operation on dynamic objects. */
  dynamic(module: "dynamic" | "dynamic-calls", operation: string): IrFunction;
}

export type BuiltInClass =
  | "array"
  | "string"
  | "number"
  | "boolean"
  | "bigint"
  | "symbol"
  | "function"
  | "AsyncFunction"
  | "GeneratorFunction"
  | "AsyncGeneratorFunction"
  | "generator"
  | "asyncGenerator"
  | "object"
  | "arrayProxy"
  | "accessor"
  | "judge"
  | "standIn";

export type GeneralOperation =
  Conversion | "get" | "getMethod" | "getOwn" | "set" | "setQuietly" | "define" | "remove" | "inherits";

export type MemberTable = "members" | "statics" | "instanceMembers";

export function findMember(owner: Class | undefined, table: MemberTable, name: string): Member | undefined {
  for (let current = owner; current; current = current.base) {
    const member = current[table].get(name);
    if (member) return member;
  }
  return undefined;
}

export function extendsClass(subclass: Class | undefined, base: Class): boolean {
  for (let current = subclass; current; current = current.base) if (current === base) return true;
  return false;
}

export function methodOf(member: Member | undefined): IrFunction | undefined {
  return member?.value?.op === "functionValue" ? member.value.function : undefined;
}

// The state of lowering one function.
import type { ts } from "ts-morph";
import { Builder } from "../../ir/builder.ts";
import type { Problem, Refusal } from "../../ir/diagnostic.ts";
import type { Class, Instruction, IrFunction, Key, Local, Reach, Source, Trait } from "../../ir/ir.ts";
import { HIDDEN, isSymbolName, NEW_TARGET } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import type { Bindings } from "../bindings.ts";
import { siteOf, sourceOf } from "../sources.ts";
import { isVar } from "../syntax.ts";
import type { StaticTypes } from "../types.ts";
import { type FileVariables, type Variable, variablesOf } from "../variables.ts";
import type { Arguments } from "./calls.ts";
import type { Coroutine } from "./coroutines.ts";
import type { JumpScope } from "./jumps.ts";

const VALUE = `${HIDDEN}value`;
const IS_READY = `${HIDDEN}ready`;

export class Context {
  readonly bindings: Bindings;
  readonly builder: Builder;
  readonly source: Source;
  /** Only checked TypeScript has them. */
  readonly types: StaticTypes | undefined;
  readonly variables: FileVariables;
  readonly jumps: JumpScope[] = [];
  coroutine: Coroutine | undefined;
  /** The list of the nearest scope that has a `using`. */
  resources: Instruction | undefined;
  /** In a derived class's constructor: runs the base's, sets up the fields, and yields the instance. */
  callSuper: ((args: Arguments) => Instruction) | undefined;
  /** Runs at each way out of an open class's constructor or of CommonJS, and gives the result from what is returned. */
  resultOf: ((value: Instruction) => Instruction) | undefined;
  /** In a member of a fixed class: that class, or the subclass that has borrowed the member. */
  owner: Class | undefined;
  /** In a library function that calls `argumentCount`. */
  argumentCount: Instruction | undefined;
  private readonly locals = new Map<Variable, Local>();
  private readonly shownLocals = new Map<string, Local>();

  constructor(bindings: Bindings, node: ts.Node) {
    this.bindings = bindings;
    this.source = sourceOf(node);
    this.builder = new Builder(siteOf(node, this.source));
    this.types = this.source.isTyped ? bindings.types : undefined;
    this.variables = variablesOf(node);
  }

  /** The builder, set to attribute what it emits to a node. */
  at(node: ts.Node): Builder {
    this.builder.site = siteOf(node, this.source);
    return this.builder;
  }

  refusal(node: ts.Node, problem: Problem, message: string, hint: string): Refusal {
    return { site: siteOf(node), problem, message, hint };
  }

  unsupported(node: ts.Node, problem: Problem, message: string, hint: string): Instruction {
    return this.refuse(this.refusal(node, problem, message, hint));
  }

  /** Stands for a construct that stops the build if it can run. In a package, it throws an error with this code. */
  refuse(refusal: Refusal, code = "ERR_NOT_SUPPORTED"): Instruction {
    if (!refusal.site.source.isPackage) return this.builder.emit({ op: "unsupported", refusal });
    this.note(refusal);
    return this.support("throwWithCode", this.builder.constant(refusal.message), this.builder.constant(code));
  }

  /** Has the build list a place in a package, if it can run. */
  note(lacking: Refusal): void {
    this.builder.emit({ op: "const", value: undefined, lacking });
  }

  call(target: IrFunction, args: Instruction[], receiver?: Instruction, spread = false): Instruction {
    if (target.expansion && !spread) return this.builder.expand(target.expansion, args);
    const nothing = this.builder.constant(undefined);
    const callee = { kind: "function", function: target } as const;
    return this.builder.emitAll({ op: "call", callee, spread, text: target.name }, [
      nothing,
      receiver ?? nothing,
      ...args,
    ]);
  }

  support(name: string, ...args: Instruction[]): Instruction {
    return this.call(this.bindings.supportFunction(name), args);
  }

  construct(irClass: Class, args: Instruction[], spread = false): Instruction {
    const instance = this.builder.emit({ op: "newInstance", class: irClass });
    const newTarget = irClass.usesNewTarget ? this.builder.emit({ op: "classValue", class: irClass }) : instance;
    return this.initializeInstance(irClass, instance, newTarget, args, spread);
  }

  /** Runs a fixed class's constructor, and yields what `new` does. */
  initializeInstance(
    irClass: Class,
    instance: Instruction,
    newTarget: Instruction,
    args: Instruction[],
    spread: boolean,
  ): Instruction {
    if (irClass.usesNewTarget) this.builder.emit({ op: "setField", name: NEW_TARGET }, instance, newTarget);
    const returned = this.call(irClass.initializer, args, instance, spread);
    return irClass.mayReturnOther ? this.objectOr(returned, () => instance) : instance;
  }

  objectOr(value: Instruction, otherwise: () => Instruction): Instruction {
    const { builder } = this;
    const held = builder.hold(value);
    return builder.select(this.hasTrait(builder.get(held), "isObject"), () => builder.get(held), otherwise);
  }

  /** A property's name as this code means it. */
  key(name: string): Key {
    return { name, isInternal: this.source.isLibrary };
  }

  /** How far this code's computed keys reach. */
  get reach(): Reach {
    return this.source.isLibrary ? "record" : "full";
  }

  /** The string or symbol that a name stands for. */
  keyValue(name: string): Instruction {
    return isSymbolName(name) ? this.builder.emit({ op: "symbol", name }) : this.builder.constant(name);
  }

  hasTrait(value: Instruction, trait: Trait): Instruction {
    return this.builder.emit({ op: "test", test: { kind: "trait", trait } }, value);
  }

  /** Tests for one of the library's own classes. */
  isInstance(value: Instruction, className: string): Instruction {
    return this.builder.emit(
      { op: "test", test: { kind: "instanceof", class: this.bindings.supportClass(className) } },
      value,
    );
  }

  /** Holds a variable's value, or its box. */
  slotOf(variable: Variable): Local {
    return memoize(this.locals, variable, () => ({ name: variable.name, shownAs: this.shownLocal(variable) }));
  }

  /** C has one scope for a whole function, so variables of one name share what the debugger shows. */
  private shownLocal({ name, declaration, references }: Variable): Local | undefined {
    if (!this.bindings.settings.debug || this.source.isLibrary) return undefined;
    const isWritten = name === "this" ? references.length > 0 : declaration.getText().includes(name);
    return isWritten ? memoize(this.shownLocals, name, () => ({ name, isShown: true })) : undefined;
  }

  enterScope(scope: ts.Node): void {
    const { builder } = this;
    for (const variable of this.variables.inScope(scope)) {
      if (variable.isEarly) {
        this.makeEmptyBox(variable);
      } else if (isVar(variable.declaration)) {
        this.initialize(variable, variable.parameter ? this.read(variable.parameter) : builder.constant(undefined));
      }
    }
  }

  /** Gives the next turn of a loop a variable of its own, with the same value. */
  renew(variable: Variable): void {
    const value = this.read(variable);
    if (variable.isEarly) this.makeEmptyBox(variable);
    this.initialize(variable, value);
  }

  initialize(variable: Variable, value: Instruction): void {
    const { builder } = this;
    const slot = this.slotOf(variable);
    if (variable.isEarly) {
      builder.emit({ op: "setField", name: VALUE }, builder.get(slot), value);
      builder.emit({ op: "setField", name: IS_READY }, builder.get(slot), builder.constant(true));
    } else {
      builder.set(slot, variable.isBoxed ? builder.emit({ op: "newObject", keys: [VALUE] }, value) : value);
    }
  }

  read(variable: Variable): Instruction {
    if (variable.isBoxed) return this.builder.field(this.builder.get(this.slotOf(variable)), VALUE);
    const value = this.builder.get(this.slotOf(variable));
    return variable.isAccumulator ? this.builder.emit({ op: "seal" }, value) : value;
  }

  write(variable: Variable, value: Instruction): void {
    if (variable.isBoxed)
      this.builder.emit({ op: "setField", name: VALUE }, this.builder.get(this.slotOf(variable)), value);
    else this.builder.set(this.slotOf(variable), value);
  }

  /** Throws if the variable's declaration has not run. */
  requireReady(variable: Variable, reference: ts.Node): void {
    if (variable.earlyReferences.has(reference)) this.requireSet(variable);
  }

  requireSet(variable: Variable): void {
    const { builder } = this;
    builder.when(builder.emit({ op: "not" }, this.isReady(variable)), () =>
      this.support("uninitialized", builder.constant(variable.name)),
    );
  }

  isReady(variable: Variable): Instruction {
    return this.builder.field(this.builder.get(this.slotOf(variable)), IS_READY);
  }

  /** Lets the members of a class or an object literal reach it, if they use it. */
  initializeHome(node: ts.Node, value: Instruction): void {
    if (this.variables.hasHome(node)) this.initialize(this.variables.homeOf(node), value);
  }

  makeEmptyBox(variable: Variable): void {
    const { builder } = this;
    builder.set(
      this.slotOf(variable),
      builder.emit({ op: "newObject", keys: [IS_READY, VALUE] }, builder.constant(false)),
    );
  }
}

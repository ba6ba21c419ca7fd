// Random programs on the object model. Each uses only a few kinds of object and of operation, so that the analysis
// often proves the static case for some receivers and must leave the others to the general one.
import type { Random } from "../programs/random.ts";

const VARIABLES = ["o0", "o1", "o2"];
const NAMES = ["a", "b", "c", "m"];

export class ObjectProgram {
  private readonly creations: (() => string)[];
  private readonly operations: (() => string)[];
  private readonly hasComputedKeys: boolean;

  constructor(private readonly random: Random) {
    const few = <T>(choices: T[], most: number): T[] =>
      Array.from({ length: 1 + random.below(most) }, () => random.pick(choices));
    this.hasComputedKeys = random.oneIn(2);
    this.creations = few(this.allCreations(), 3);
    this.operations = [...this.accesses(), ...few(this.changes(), 4), ...few(this.questions(), 3)];
  }

  program(): string {
    const { random } = this;
    const declarations = VARIABLES.map((name) => `let ${name}: any = ${random.pick(this.creations)()};`);
    const statements = Array.from({ length: 6 + random.below(10) }, () => this.statement());
    const contents = VARIABLES.flatMap((name) => NAMES.map((key) => this.guarded(`show(${name}.${key})`)));
    return `const tag = Symbol("tag");
      const names = ${JSON.stringify([...NAMES, "1"])};
      function show(value: any): void {
        notes.push(typeof value === "object" || typeof value === "function" ? typeof value : String(value));
      }
      ${this.classes()}
      ${[...declarations, ...statements, ...contents].join("\n")}`;
  }

  private classes(): string {
    const some = (...members: string[]): string => members.filter(() => this.random.oneIn(2)).join("\n");
    const value = (): string => this.value();
    return `class Base {
        ${some(`a: any = ${value()};`, `static a: any = ${value()};`, `[tag](): any { return ${value()}; }`)}
        #held: any = ${value()};
        constructor() { ${some(`(this as any).c = ${value()};`, "show((this as any).a);")} }
        get b(): any { return this.#held; }
        ${some("set b(value: any) { this.#held = value; }")}
        m(): any { return (this as any).a; }
      }
      class Derived extends Base {
        ${some(`c: any = ${value()};`, "m(): any { show(super.m()); return super.b; }", "static m(): any { return (this as any).a; }")}
      }
      function Old(this: any): void { ${some(`this.a = ${value()};`, `this.b = ${value()};`)} }
      ${some(`Old.prototype.c = ${value()};`, "Old.prototype.m = function (this: any): any { return this.c; };")}
      function mixed(parent: any, captured: any): any {
        return class extends parent { m(): any { return captured; } ${some("b: any = captured;")} };
      }
      class Fault extends Error { a: any = ${value()}; m(): any { return this.message; } }`;
  }

  private allCreations(): (() => string)[] {
    const { random } = this;
    const plain = (): string => `{ ${random.pick(NAMES)}: ${this.value()} }`;
    const parent = (): string => random.pick(["Base", "Derived", "Old"]);
    return [
      plain,
      () => `{ a: ${this.value()}, b: ${this.value()}, m() { return (this as any).b; } }`,
      () => `{ c: 1, get a() { return (this as any).c; }, set a(value) { (this as any).c = value; } }`,
      () => `{ [${this.key()}]: ${this.value()}, ...(${plain()} as any) }`,
      () => `Object.create(${random.pick([plain(), "null", "new Base()", `${parent()}.prototype`])})`,
      () => `new (${parent()} as any)()`,
      () => `new ${random.pick(["Base", "Derived"])}()`,
      () => `new (mixed(${parent()}, ${this.value()}))()`,
      () => `${parent()}${random.pick(["", ".prototype"])}`,
      () => `new Fault("failed")`,
      () => `[${this.value()}, ${this.value()}]`,
      () => `(() => ${this.value()}) as any`,
      () => "new Map()",
    ];
  }

  private accesses(): (() => string)[] {
    return [
      () => `show(${this.property()})`,
      () => `${this.property()} = ${this.value()}`,
      () => `show(${this.object()}.m())`,
      () => `${this.object()} = ${this.random.pick(this.creations)()}`,
    ];
  }

  private changes(): (() => string)[] {
    const { random } = this;
    const object = (): string => this.object();
    const flag = (name: string): string => random.pick(["", `${name}: true,`, `${name}: false,`]);
    const define = (rest: string): string =>
      `Object.defineProperty(${object()}, ${this.key()}, { ${flag("enumerable")} ${flag("configurable")} ${rest} })`;
    return [
      () => `show(delete ${this.property()})`,
      () => `${this.property()} ${random.pick(["??", "||", "&&"])}= ${this.value()}`,
      () => define(`${flag("writable")} value: ${this.value()}`),
      () => define(`get() { return ${this.value()}; }, ${random.pick(["", "set(value: any) { show(value); }"])}`),
      () => `Object.${random.pick(["freeze", "seal", "preventExtensions"])}(${object()})`,
      // A top-level class keeps its base, as docs/language.md says.
      (heir = object()) =>
        `${heir} === Derived || Object.setPrototypeOf(${heir}, ${random.pick([object(), "null", "Base.prototype"])})`,
      () => `${object()} = Object.create(${object()})`,
      () => `${object()} = { ...${object()} }`,
      () => `Object.assign(${object()}, ${object()})`,
      () => `(${random.pick(["Base", "Derived", "Old"])}.prototype as any).${random.pick(NAMES)} = ${this.value()}`,
      () => `${object()}.m = function (this: any): any { return this.${random.pick(NAMES)}; }`,
      () => `show(Reflect.set(${object()}, ${this.key()}, ${this.value()}, ${object()}))`,
    ];
  }

  private questions(): (() => string)[] {
    const { random } = this;
    const object = (): string => this.object();
    const listing = ["Object.keys", "Object.values", "Object.getOwnPropertySymbols"];
    return [
      () => `show(${this.key()} in ${object()})`,
      () => `show(Object.hasOwn(${object()}, ${this.key()}))`,
      () => `for (const item of ${random.pick(listing)}(${object()})) show(item)`,
      () => `for (const key in ${object()}) show(key)`,
      () => `Object.values(Object.getOwnPropertyDescriptor(${object()}, ${this.key()}) ?? {}).forEach(show)`,
      () => `show(${object()} instanceof ${random.pick(["Base", "Derived", "Old", "Error", "Object"])})`,
      () => `show(Object.getPrototypeOf(${object()}) === ${random.pick([object(), "Base.prototype"])})`,
      () => `show(${object()}.constructor === ${random.pick(["Base", "Derived", "Old", "Object"])})`,
      () => `show(Object.${random.pick(["isFrozen", "isSealed", "isExtensible"])}(${object()}))`,
      () => `show(Reflect.get(${object()}, ${this.key()}, ${object()}))`,
      () => `show(${object()}.m.call(${object()}))`,
      () => `show(JSON.stringify(${object()}))`,
    ];
  }

  private statement(): string {
    const one = (): string => this.guarded(this.random.pick(this.operations)());
    return this.random.oneIn(6) ? `for (let turn = 0; turn < 2; turn++) { ${one()} ${one()} }` : one();
  }

  private guarded(code: string): string {
    return `try { ${code}; } catch (error) { show((error as Error).name); }`;
  }

  private object(): string {
    return this.random.pick(VARIABLES);
  }

  private property(): string {
    const isComputed = this.hasComputedKeys && this.random.oneIn(2);
    return `${this.object()}${isComputed ? `[${this.key()}]` : `.${this.random.pick(NAMES)}`}`;
  }

  private key(): string {
    const { random } = this;
    if (!this.hasComputedKeys || random.oneIn(2)) return `"${random.pick(NAMES)}"`;
    return random.pick(["tag", "0", `names[${random.below(5)}]`, `"x${random.pick(NAMES)}".slice(1)`]);
  }

  private value(): string {
    return this.random.pick(["1", "2", "3", "0.5", '"text"', "true", "undefined", "null"]);
  }
}

// What standard decorators are lowered to.
import { callFunction, getProperty, isObject, type Key, pushElement, setProperty } from "../intrinsics.ts";
import { anObject, callable } from "./checks.ts";
import { defineProperty, descriptorOf } from "./model/descriptors.ts";
import { defineField } from "./model/general.ts";

type Code = (...args: unknown[]) => unknown;
type Kind = "class" | "method" | "getter" | "setter" | "field" | "accessor";

/** A decorator, and the `this` that it is called with. */
type Decorator = [Code, unknown];

interface Halves {
  get?: Code;
  set?: Code;
  init?: Code;
}

/** How a decorator reaches its member in any object. */
interface Access {
  has(object: object): boolean;
  get?(object: object): unknown;
  set?(object: object, value: unknown): void;
}

function orReplacement<T, R>(original: T, replacement: R): T | R {
  return replacement === undefined ? original : callable(replacement);
}

/**
 * The decorators of one class or member, and what they leave to be done later.
 * @internal
 * @distinct
 * @specialize
 */
export class Decoration {
  /** Those of an `accessor` field. */
  declare getter: Code;
  declare setter: Code;
  private readonly kind: Kind;
  private readonly decorators: Decorator[];
  private readonly initializers: Code[] = [];
  private readonly extras: Code[] = [];

  constructor(kind: Kind, decorators: Decorator[]) {
    this.kind = kind;
    this.decorators = decorators;
  }

  /** Gives the class that takes the name. */
  applyToClass<C>(target: C, name: string | undefined, metadata: object): unknown {
    const result = this.apply(target, { kind: "class", name }, metadata);
    defineField(result as object, METADATA, metadata);
    return result;
  }

  /** Gives what replaces a private member's code. */
  applyToPrivate<V>(value: V, name: string, isStatic: boolean, access: Access, metadata: object): unknown {
    return this.apply(value, { kind: this.kind, name, static: isStatic, private: true, access }, metadata);
  }

  applyToPublic<H extends object, K extends Key>(holder: H, key: K, isStatic: boolean, metadata: object): void {
    const { kind } = this;
    const access: Access = { has: (object) => key in object };
    if (kind !== "setter") access.get = (object) => getProperty(object, key);
    if (kind !== "method" && kind !== "getter") access.set = (object, value) => setProperty(object, key, value);
    const name = typeof key === "symbol" ? key : `${key as string}`;
    const about = { kind, name, static: isStatic, private: false, access };
    if (kind === "field") {
      this.apply(undefined, about, metadata);
      return;
    }
    const { value, get, set } = descriptorOf(holder, key) as PropertyDescriptor;
    if (kind === "method") defineProperty(holder, key, { value: this.apply(value, about, metadata) });
    else if (kind === "getter") defineProperty(holder, key, { get: this.apply(get, about, metadata) as Code });
    else if (kind === "setter") defineProperty(holder, key, { set: this.apply(set, about, metadata) as Code });
    else defineProperty(holder, key, this.apply({ get, set }, about, metadata) as Halves);
  }

  /** The value that a field starts with. */
  initial<T, V>(target: T, value: V): unknown {
    let result: unknown = value;
    for (let index = this.initializers.length - 1; index >= 0; index--)
      result = callFunction(this.initializers[index], target, result);
    return result;
  }

  runExtras<T>(target: T): void {
    for (const extra of this.extras) callFunction(extra, target);
  }

  /** The decorator nearest to the member goes first. */
  private apply<V, A extends object>(original: V, about: A, metadata: object): unknown {
    let value: unknown = original;
    for (let index = this.decorators.length - 1; index >= 0; index--) {
      const [decorator, receiver] = this.decorators[index];
      let isOpen = true;
      const addInitializer = (extra: Code): void => {
        if (!isOpen) throw new TypeError("Cannot add initializers after decoration has completed");
        pushElement(this.extras, callable(extra));
      };
      const result = callFunction(decorator, receiver, value, { ...about, metadata, addInitializer });
      isOpen = false;
      if (result === undefined) continue;
      if (this.kind === "field") pushElement(this.initializers, callable(result as Code));
      else if (this.kind === "accessor") value = this.withHalves(value as Halves, anObject(result) as Halves);
      else value = callable(result);
    }
    if (this.kind === "accessor") {
      this.getter = (value as Halves).get as Code;
      this.setter = (value as Halves).set as Code;
    }
    return value;
  }

  private withHalves(before: Halves, { get, set, init }: Halves): Halves {
    if (init !== undefined) pushElement(this.initializers, callable(init));
    return { get: orReplacement(before.get, get), set: orReplacement(before.set, set) };
  }
}

const METADATA = Symbol.metadata;

export function metadataFor<P>(parent: P): object {
  return Object.create((isObject(parent) && (getProperty(parent, METADATA) as object)) || null);
}

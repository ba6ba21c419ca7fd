// A symbol is an instance of this class, which the program takes for a primitive.

/**
 * @name Symbol
 * @primitive symbol
 * @wraps symbol
 * @statics ./symbol.ts
 */
export class SymbolMethods<T = unknown> {
  /** @prototype */
  readonly [Symbol.toStringTag] = "Symbol";
  private readonly text: T;

  /** @arity 0 */
  constructor(text: T) {
    this.text = text;
  }

  get description(): T {
    return (this.valueOf() as SymbolMethods<T>).text;
  }

  toString(): string {
    return `Symbol(${this.text ?? ""})`;
  }

  valueOf(): unknown {
    return this;
  }

  /** @readOnly */
  [Symbol.toPrimitive](_hint: string): unknown {
    return this;
  }
}

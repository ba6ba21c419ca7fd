// The methods that only read a typed array. They differ from an array's in refusing a view whose buffer is gone, and in
// knowing of no holes: an element that a callback has cut off is undefined.
import { ArrayEntries, ArrayKeys, ArrayValues } from "../collections/array-iterators.ts";
import { IndexedMethods, type Reducer, type Visitor } from "../collections/indexed.ts";
import { callable } from "../core/checks.ts";
import { argumentCount, callFunction, elementAt, getSlot, hasElement, lengthOf } from "../intrinsics.ts";
import { buffersMayChange, refuseDetached } from "./resizing.ts";

/** The element at an index that was below the length. */
export function itemAt<T extends TypedReading>(array: T, index: number): number {
  return buffersMayChange() && !hasElement(array, index) ? (undefined as unknown as number) : elementAt(array, index);
}

/**
 * @specialize
 * @branded
 */
export abstract class TypedReading extends IndexedMethods<number> {
  override at(position: number): number | undefined {
    this.validate();
    return callFunction(Array.prototype.at, this, position);
  }

  override indexOf(sought: number, from = 0): number {
    this.validate();
    return callFunction(Array.prototype.indexOf, this, sought, from);
  }

  /** @countsArguments */
  override lastIndexOf(sought: number, from = 0): number {
    this.validate();
    return callFunction(Array.prototype.lastIndexOf, this, sought, argumentCount() > 1 ? from : lengthOf(this));
  }

  override includes(sought: number, from = 0): boolean {
    this.validate();
    return callFunction(Array.prototype.includes, this, sought, from);
  }

  override forEach(visit: Visitor<number, void>, receiver?: unknown): void {
    for (let index = 0, length = this.lengthFor(visit); index < length; index++)
      callFunction(visit, receiver, itemAt(this, index), index, this);
  }

  override some(test: Visitor<number, unknown>, receiver?: unknown): boolean {
    return this.search(test, receiver, true) >= 0;
  }

  override every(test: Visitor<number, unknown>, receiver?: unknown): boolean {
    return this.search(test, receiver, false) < 0;
  }

  override find(test: Visitor<number, unknown>, receiver?: unknown): number | undefined {
    this.lengthFor(test);
    return callFunction(Array.prototype.find, this, test, receiver) as number | undefined;
  }

  override findIndex(test: Visitor<number, unknown>, receiver?: unknown): number {
    return this.search(test, receiver, true);
  }

  override findLast(test: Visitor<number, unknown>, receiver?: unknown): number | undefined {
    this.lengthFor(test);
    return callFunction(Array.prototype.findLast, this, test, receiver) as number | undefined;
  }

  override findLastIndex(test: Visitor<number, unknown>, receiver?: unknown): number {
    this.lengthFor(test);
    return callFunction(Array.prototype.findLastIndex, this, test, receiver) as number;
  }

  /**
   * @countsArguments
   * @arity 1
   */
  override reduce(combine: Reducer<number, number>, initial: number): number {
    const length = this.lengthFor(combine);
    const hasInitial = argumentCount() > 1;
    let total = hasInitial ? initial : this.firstTerm(0);
    for (let index = hasInitial ? 0 : 1; index < length; index++)
      total = combine(total, itemAt(this, index), index, this);
    return total;
  }

  /**
   * @countsArguments
   * @arity 1
   */
  override reduceRight(combine: Reducer<number, number>, initial: number): number {
    let index = this.lengthFor(combine) - 1;
    let total = argumentCount() > 1 ? initial : this.firstTerm(index--);
    for (; index >= 0; index--) total = combine(total, itemAt(this, index), index, this);
    return total;
  }

  /** @arity 1 */
  override join(separator?: string): string {
    this.validate();
    return callFunction(Array.prototype.join, this, separator);
  }

  override toLocaleString(locales?: string, options?: object): string {
    this.validate();
    return callFunction(Array.prototype.toLocaleString, this, locales, options) as string;
  }

  override keys(): ArrayKeys {
    this.validate();
    return new ArrayKeys(this);
  }

  /** @alias Symbol.iterator */
  override values(): ArrayValues<number> {
    this.validate();
    return new ArrayValues(this);
  }

  override entries(): ArrayEntries<number> {
    this.validate();
    return new ArrayEntries(this);
  }

  /**
   * Whether its buffer is detached, or no longer reaches as far as it does.
   * @internal
   */
  get isOutside(): boolean {
    return getSlot(this, "isOutside") === true;
  }

  /** @internal */
  validate(): void {
    if (this.isOutside) refuseDetached();
  }

  protected lengthFor(callback: unknown): number {
    this.validate();
    callable(callback);
    return lengthOf(this);
  }

  /** The first index at which the test comes out as wanted, or -1. */
  private search(test: Visitor<number, unknown>, receiver: unknown, isWanted: boolean): number {
    for (let index = 0, length = this.lengthFor(test); index < length; index++)
      if (!!callFunction(test, receiver, itemAt(this, index), index, this) === isWanted) return index;
    return -1;
  }

  private firstTerm(index: number): number {
    if (lengthOf(this) === 0) throw new TypeError("Reduce of empty array with no initial value");
    return elementAt(this, index);
  }
}

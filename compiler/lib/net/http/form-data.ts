import { type AsString, callFunction } from "../../intrinsics.ts";
import { wellFormed } from "../../url/search-params.ts";
import { Blob, File } from "./blob.ts";
import { LiveIterator } from "./live-iterator.ts";

type Value = string | File;
type Entry = [name: string, value: Value];

function entryOf(name: string, value: unknown, fileName: string | undefined): Entry {
  if (!(value instanceof Blob)) {
    if (fileName !== undefined) throw new TypeError("A value with a file name must be a Blob.");
    return [wellFormed(name), wellFormed(`${value}`)];
  }
  if (value instanceof File && fileName === undefined) return [wellFormed(name), value];
  const lastModified = value instanceof File ? value.lastModified : undefined;
  return [wellFormed(name), new File([value], fileName ?? "blob", { type: value.type, lastModified })];
}

export class FormData {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "FormData";
  private list: Entry[] = [];

  append(name: AsString, value: unknown, fileName?: AsString): void {
    this.list.push(entryOf(name, value, fileName));
  }

  set(name: AsString, value: unknown, fileName?: AsString): void {
    const entry = entryOf(name, value, fileName);
    const first = this.list.findIndex((other) => other[0] === entry[0]);
    this.delete(name);
    this.list.splice(first < 0 ? this.list.length : first, 0, entry);
  }

  delete(name: AsString): void {
    this.list = this.list.filter((entry) => entry[0] !== wellFormed(name));
  }

  get(name: AsString): Value | null {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name: AsString): Value[] {
    return this.list.filter((entry) => entry[0] === wellFormed(name)).map((entry) => entry[1]);
  }

  has(name: AsString): boolean {
    return this.get(name) !== null;
  }

  forEach(visit: (value: Value, name: string, form: FormData) => void, receiver?: unknown): void {
    for (const [name, value] of this) callFunction(visit, receiver, value, name, this);
  }

  entries(): LiveIterator<Entry, Entry> {
    return new LiveIterator(
      () => this.list,
      (entry): Entry => [entry[0], entry[1]],
    );
  }

  keys(): LiveIterator<Entry, string> {
    return new LiveIterator(
      () => this.list,
      (entry) => entry[0],
    );
  }

  values(): LiveIterator<Entry, Value> {
    return new LiveIterator(
      () => this.list,
      (entry) => entry[1],
    );
  }

  [Symbol.iterator](): LiveIterator<Entry, Entry> {
    return this.entries();
  }
}

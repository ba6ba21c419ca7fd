import { type AsString, callFunction } from "../../intrinsics.ts";
import { lowerAscii } from "../../system/bytes.ts";
import { isFieldValue, isToken, unpadded } from "./fields.ts";
import { LiveIterator } from "./live-iterator.ts";

export type HeadersInit = Headers | Iterable<readonly string[]> | Record<string, string>;

type Entry = [name: string, value: string];

function normalName(name: string): string {
  if (!isToken(name)) throw new TypeError(`"${name}" is an invalid header name.`);
  return lowerAscii(name);
}

function normalValue(name: string, value: string): string {
  const trimmed = unpadded(value, 0);
  // The value is left out of the message, since it may be a key.
  if (!isFieldValue(trimmed)) throw new TypeError(`The header "${name}" has a line break or an invalid character.`);
  return trimmed;
}

/** The one value that stands for a header that was given several times. */
export function joinValues(name: string, values: string[]): string {
  return values.join(name === "cookie" ? "; " : ", ");
}

export class Headers {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Headers";
  /**
   * By lower-case name, in the order of first appearance.
   * @internal
   */
  readonly fields = new Map<string, string[]>();
  /** @internal */
  isImmutable = false;
  /** What `sorted` gave, until a change. */
  private entriesInOrder: Entry[] | undefined;

  constructor(init?: HeadersInit) {
    if (init === undefined) return;
    if (typeof init !== "object" || init === null) throw new TypeError("Headers must be given as pairs or an object.");
    if (typeof (init as Iterable<string[]>)[Symbol.iterator] === "function") {
      for (const pair of init as Iterable<string[]>) {
        if (pair.length !== 2) throw new TypeError("Each header must be a pair of a name and a value.");
        this.append(pair[0], pair[1]);
      }
    } else {
      const record = init as Record<string, string>;
      for (const name of Object.keys(record)) this.append(name, record[name]);
    }
  }

  get(name: AsString): string | null {
    const key = normalName(name);
    const values = this.fields.get(key);
    return values === undefined ? null : joinValues(key, values);
  }

  getSetCookie(): string[] {
    return this.fields.get("set-cookie")?.slice() ?? [];
  }

  has(name: AsString): boolean {
    return this.fields.has(normalName(name));
  }

  set(name: AsString, value: AsString): void {
    this.fields.set(this.keyToChange(name), [normalValue(name, value)]);
  }

  append(name: AsString, value: AsString): void {
    const values = this.fields.get(this.keyToChange(name));
    if (values === undefined) this.set(name, value);
    else values.push(normalValue(name, value));
  }

  delete(name: AsString): void {
    this.fields.delete(this.keyToChange(name));
  }

  forEach(visit: (value: string, name: string, headers: Headers) => void, receiver?: unknown): void {
    for (const [name, value] of this) callFunction(visit, receiver, value, name, this);
  }

  entries(): LiveIterator<Entry, Entry> {
    return new LiveIterator(
      () => this.sorted(),
      (entry): Entry => [entry[0], entry[1]],
    );
  }

  keys(): LiveIterator<Entry, string> {
    return new LiveIterator(
      () => this.sorted(),
      (entry) => entry[0],
    );
  }

  values(): LiveIterator<Entry, string> {
    return new LiveIterator(
      () => this.sorted(),
      (entry) => entry[1],
    );
  }

  [Symbol.iterator](): LiveIterator<Entry, Entry> {
    return this.entries();
  }

  private sorted(): Entry[] {
    if (this.entriesInOrder !== undefined) return this.entriesInOrder;
    const entries: Entry[] = [];
    for (const name of [...this.fields.keys()].sort()) {
      const values = this.fields.get(name) ?? [];
      for (const value of name === "set-cookie" ? values : [joinValues(name, values)]) entries.push([name, value]);
    }
    this.entriesInOrder = entries;
    return entries;
  }

  private keyToChange(name: string): string {
    if (this.isImmutable) throw new TypeError("immutable");
    this.entriesInOrder = undefined;
    return normalName(name);
  }
}

export function setDefault(headers: Headers, name: string, value: string): void {
  if (!headers.has(name)) headers.set(name, value);
}

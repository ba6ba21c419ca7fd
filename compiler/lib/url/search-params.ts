import { BuiltinIterator } from "../core/cursor.ts";
import { type AsString, callFunction } from "../intrinsics.ts";
import { decodeUtf8, encodeUtf8 } from "../system/bytes.ts";
import { percentDecode, percentEncode } from "../text/uri.ts";
import { findAny } from "./host.ts";

type Pair = [name: string, value: string];
type Source = string | Iterable<readonly string[]> | Record<string, string | readonly string[]>;

const ESCAPED = "!\"#$%&'()+,/:;<=>?@[\\]^`{|}~";

function encode(text: string): string {
  return percentEncode(text, ESCAPED).split(" ").join("+");
}

function decode(text: string): string {
  return decodeUtf8(percentDecode(text.split("+").join(" ")));
}

/** A lone surrogate becomes U+FFFD. */
export function wellFormed(text: string): string {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) >> 11 === 0x1b) return decodeUtf8(encodeUtf8(text));
  return text;
}

function matches(pair: Pair, name: string, value?: string): boolean {
  return pair[0] === wellFormed(name) && (value === undefined || pair[1] === wellFormed(value));
}

/**
 * It sees the changes that are made while it runs.
 * @name URLSearchParams Iterator
 */
export class QueryIterator<T> extends BuiltinIterator<T> {
  declare current: T;
  private readonly owner: URLSearchParams;
  private readonly pick: (pair: Pair) => T;
  private position = 0;

  constructor(owner: URLSearchParams, pick: (pair: Pair) => T) {
    super();
    this.owner = owner;
    this.pick = pick;
  }

  advance(): boolean {
    if (this.position >= this.owner.pairs.length) return false;
    this.current = this.pick(this.owner.pairs[this.position++]);
    return true;
  }

  /** @internal */
  remaining(): T[] {
    return this.owner.pairs.slice(this.position).map((pair) => this.pick(pair));
  }
}

export class URLSearchParams {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "URLSearchParams";
  /**
   * Set by the URL whose query this is.
   * @internal
   */
  onChange: ((query: string) => void) | undefined;
  /** @internal */
  pairs: Pair[] = [];

  constructor(source?: Source | null) {
    if (source === undefined || source === null) return;
    if (typeof source !== "object" && typeof source !== "function") {
      const query = `${source}`;
      this.load(query.startsWith("?") ? query.slice(1) : query);
    } else if (typeof (source as Iterable<string[]>)[Symbol.iterator] === "function") {
      for (const pair of source as Iterable<string[]>) {
        if (pair.length !== 2) throw new TypeError("Each query pair must be an iterable [name, value] tuple");
        this.append(pair[0], pair[1]);
      }
    } else {
      for (const [name, value] of Object.entries(source)) this.append(name, value);
    }
  }

  get size(): number {
    return this.pairs.length;
  }

  /**
   * Replaces the pairs with those of a query.
   * @internal
   */
  load(query: string): void {
    this.pairs = [];
    for (const piece of query.split("&")) {
      const equals = findAny(piece, "=", 0);
      if (piece !== "") this.pairs.push([decode(piece.slice(0, equals)), decode(piece.slice(equals + 1))]);
    }
  }

  append(name: AsString, value: AsString): void {
    this.pairs.push([wellFormed(name), wellFormed(value)]);
    this.changed();
  }

  delete(name: AsString, value?: AsString): void {
    this.pairs = this.pairs.filter((pair) => !matches(pair, name, value));
    this.changed();
  }

  get(name: AsString): string | null {
    return this.pairs.find((pair) => matches(pair, name))?.[1] ?? null;
  }

  getAll(name: AsString): string[] {
    return this.pairs.filter((pair) => matches(pair, name)).map((pair) => pair[1]);
  }

  has(name: AsString, value?: AsString): boolean {
    return this.pairs.some((pair) => matches(pair, name, value));
  }

  set(name: AsString, value: AsString): void {
    const first = this.pairs.find((pair) => matches(pair, name));
    this.pairs = this.pairs.filter((pair) => pair === first || !matches(pair, name));
    if (first === undefined) this.pairs.push([wellFormed(name), wellFormed(value)]);
    else first[1] = wellFormed(value);
    this.changed();
  }

  sort(): void {
    this.pairs.sort((a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0));
    this.changed();
  }

  forEach(visit: (value: string, name: string, owner: URLSearchParams) => void, receiver?: unknown): void {
    for (const [name, value] of this) callFunction(visit, receiver, value, name, this);
  }

  keys(): QueryIterator<string> {
    return new QueryIterator(this, (pair) => pair[0]);
  }

  values(): QueryIterator<string> {
    return new QueryIterator(this, (pair) => pair[1]);
  }

  entries(): QueryIterator<Pair> {
    return new QueryIterator(this, (pair): Pair => [pair[0], pair[1]]);
  }

  [Symbol.iterator](): QueryIterator<Pair> {
    return this.entries();
  }

  toString(): string {
    return this.pairs.map((pair) => `${encode(pair[0])}=${encode(pair[1])}`).join("&");
  }

  private changed(): void {
    this.onChange?.(this.toString());
  }
}

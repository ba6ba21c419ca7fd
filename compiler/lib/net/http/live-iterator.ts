import { BuiltinIterator } from "../../core/cursor.ts";

/**
 * Walks a list that it asks for at each step, so that it sees the changes that are made while it runs.
 * @name Iterator
 * @specialize
 * @distinct
 */
export class LiveIterator<Entry, T> extends BuiltinIterator<T> {
  declare current: T;
  private readonly list: () => Entry[];
  private readonly pick: (entry: Entry) => T;
  private position = 0;

  constructor(list: () => Entry[], pick: (entry: Entry) => T) {
    super();
    this.list = list;
    this.pick = pick;
  }

  advance(): boolean {
    const entries = this.list();
    if (this.position >= entries.length) return false;
    this.current = this.pick(entries[this.position++]);
    return true;
  }
}

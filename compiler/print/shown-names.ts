// What debuggers, profilers and crash logs call the user's functions and variables.
//
// A name in C has a number that keeps it apart from every other. link/debugging/rename.ts writes the shown name over it
// in the linked file, so for those builds it must be at least as long.
import { basename } from "node:path";
import type { Site, Title } from "../ir/ir.ts";
import { identifier } from "./spelling.ts";

/** Code without a name is called after its place. */
export function shownTitle({ name, isModule }: Title, { source, start }: Site): string {
  return name || `<${basename(source.path)}${isModule ? "" : `:${source.locate(start).line}`}>`;
}

export class ShownNames {
  readonly byCName = new Map<string, string>();
  private readonly leavesRoom: boolean;

  constructor(leavesRoom: boolean) {
    this.leavesRoom = leavesRoom;
  }

  /** Returns the name in C. No other may have the same suffix. */
  add(shown: string, stem: string, suffix: string): string {
    const name = stem.padEnd(this.leavesRoom ? Buffer.byteLength(shown) - suffix.length : 0, "_") + suffix;
    this.byCName.set(name, shown);
    return name;
  }

  addLocal(shown: string): string {
    return this.add(shown, identifier(shown, "local"), `_L${this.byCName.size}`);
  }
}

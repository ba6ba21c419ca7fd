import { UsageError } from "../errors.ts";
import type { Schema } from "../schema/schema.ts";
import { findMismatch } from "../schema/validate.ts";
import { parseJson } from "../text/json.ts";

export interface Setting<T> {
  /** In snake case. The variable CODEOSX_ and the key in capitals sets it too. */
  readonly key: string;
  readonly schema: Schema<T>;
  readonly fallback: T;
  /** It can start a program, widen permissions or redirect a key, so only a trusted project may set it. */
  readonly needsTrust?: boolean;
}

/** Where a value came from, strongest first. */
export type Origin = "flag" | "environment" | "project" | "user";
const ORIGINS: readonly Origin[] = ["flag", "environment", "project", "user"];

export class Settings {
  private readonly values = new Map<string, unknown>();

  constructor(readonly known: readonly Setting<unknown>[]) {}

  /** `place` names the flag, variable or line in the error for a value that does not fit. */
  set(setting: Setting<unknown>, value: unknown, origin: Origin, place: string): void {
    const mismatch = findMismatch(setting.schema.json, value, place);
    if (mismatch) throw new UsageError(`${mismatch.path} ${mismatch.problem}.`);
    this.values.set(`${origin} ${setting.key}`, value);
  }

  /** The value from the strongest origin. */
  get<T>(setting: Setting<T>): T {
    return this.layers(setting)[0] as T;
  }

  /** Every value that was given, strongest first, and then the fallback: for lists and maps that add up. */
  layers(setting: Setting<unknown>): unknown[] {
    const given = ORIGINS.map((origin) => this.values.get(`${origin} ${setting.key}`));
    given.push(setting.fallback);
    return given.filter((value, i) => value !== undefined || i === ORIGINS.length);
  }

  /** The entries of a map that adds up. Of two with one name, the stronger origin's counts. */
  entries(setting: Setting<unknown>): [string, unknown][] {
    const entries: [string, unknown][] = [];
    for (const layer of this.layers(setting) as Record<string, unknown>[]) {
      for (const name of Object.keys(layer))
        if (!entries.some(([taken]) => taken === name)) entries.push([name, layer[name]]);
    }
    return entries;
  }

  readEnvironment(): void {
    for (const setting of this.known) {
      const name = `CODEOSX_${setting.key.toUpperCase()}`;
      const text = (process.env[name] ?? "").trim();
      if (text === "") continue;
      const type = setting.schema.json.type;
      const parsed = type === "string" ? text : (parseJson(text) ?? text);
      const isDigitFlag = type === "boolean" && (text === "0" || text === "1");
      this.set(setting, isDigitFlag ? text === "1" : parsed, "environment", name);
    }
  }
}

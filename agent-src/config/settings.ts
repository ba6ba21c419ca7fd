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

/** One value of a setting, and the folder that its paths and commands start from. */
export interface Layer<T> {
  value: T;
  folder: string;
}

export class Settings {
  private readonly given = new Map<string, Layer<unknown>[]>();

  constructor(
    readonly known: readonly Setting<unknown>[],
    private readonly workspace: string,
  ) {}

  /**
   * `place` names the flag, variable or line in the error for a value that does not fit. Of two values from one origin,
   * the first is the stronger.
   */
  set(setting: Setting<unknown>, value: unknown, origin: Origin, place: string, folder = this.workspace): void {
    const mismatch = findMismatch(setting.schema.json, value, place);
    if (mismatch) throw new UsageError(`${mismatch.path} ${mismatch.problem}.`);
    const key = `${origin} ${setting.key}`;
    this.given.set(key, [...(this.given.get(key) ?? []), { value, folder }]);
  }

  /** The value from the strongest origin. */
  get<T>(setting: Setting<T>): T {
    return (this.layers(setting).at(0)?.value ?? setting.fallback) as T;
  }

  /** Every value that was given, strongest first: for lists and maps that add up. */
  layers(setting: Setting<unknown>): Layer<unknown>[] {
    return ORIGINS.flatMap((origin) => this.given.get(`${origin} ${setting.key}`) ?? []);
  }

  /** The entries of a map that adds up, each with its folder. Of two with one name, the stronger origin's counts. */
  entries(setting: Setting<unknown>): [string, unknown, string][] {
    const entries: [string, unknown, string][] = [];
    for (const { value, folder } of this.layers(setting)) {
      const members = value as Record<string, unknown>;
      for (const name of Object.keys(members))
        if (!entries.some(([taken]) => taken === name)) entries.push([name, members[name], folder]);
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

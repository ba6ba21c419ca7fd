// What a project asks of every build, under "tsc2c" in the package.json nearest to its entry module.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Settings } from "../ir/ir.ts";
import { BuildError } from "../link/tools.ts";

function nearestManifest(folder: string): string | undefined {
  const path = join(folder, "package.json");
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

function wantsTraces(entry: string): boolean {
  const path = nearestManifest(dirname(entry));
  if (path === undefined) return true;
  let traces: unknown;
  try {
    traces = JSON.parse(new TextDecoder().decode(readFileSync(path)))?.tsc2c?.traces ?? true;
  } catch (error) {
    throw new BuildError(`${path}: ${(error as Error).message}`);
  }
  if (typeof traces !== "boolean") throw new BuildError(`${path}: "traces" under "tsc2c" must be true or false`);
  return traces;
}

/** A flag overrides the project. */
export function settingsFor(entry: string, { traces = wantsTraces(entry), debug, profile }: Settings = {}): Settings {
  if (debug && profile) throw new BuildError("--debug and --profile cannot be used together");
  return { traces, debug, profile };
}

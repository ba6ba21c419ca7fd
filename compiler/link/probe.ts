// Learns which flags an unknown C compiler takes, by building a small program with each.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../package-root.ts";
import { cached, cachePath, hashOf } from "./cache.ts";
import { BuildError, tryTool } from "./tools.ts";

/** For each named list of rows, the flags of the first alternative in each row that works. */
export async function probeFlags<Name extends string>(
  command: string[],
  identity: string,
  wishes: Record<Name, string[][]>,
): Promise<Record<Name, string[]>> {
  const program = readFileSync(join(packageRoot, "targets/probe.c"));
  const file = cachePath("probes", `${hashOf(identity, program, JSON.stringify([command, wishes])).slice(0, 32)}.json`);
  await cached(file, async (temporary) => {
    const folder = `${temporary}.d`;
    mkdirSync(folder);
    try {
      writeFileSync(join(folder, "probe.c"), program);
      writeFileSync(temporary, JSON.stringify(await probeIn(folder, command, wishes)));
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
  return JSON.parse(readFileSync(file, "utf8"));
}

async function probeIn(
  folder: string,
  command: string[],
  wishes: Record<string, string[][]>,
): Promise<Record<string, string[]>> {
  const attempt = (flags: string[]) => tryTool([...command, ...flags, "probe.c", "-o", "probe"], folder);
  const plain = await attempt([]);
  if (!plain.ok) {
    const remedy = "Install the C library's development files, or choose another compiler with --cc.";
    throw new BuildError(`${command.join(" ")} cannot build a C program:\n${plain.output}`, remedy);
  }

  async function firstAccepted(alternatives: string[]): Promise<string[]> {
    for (const flags of alternatives.map((alternative) => alternative.split(" "))) {
      // Old compilers only warn about a flag that they do not know.
      const { ok, output } = await attempt(flags);
      if (ok && output === plain.output) return flags;
    }
    return [];
  }

  const found: Record<string, string[]> = {};
  for (const [name, rows] of Object.entries(wishes)) {
    found[name] = [];
    for (const row of rows) found[name].push(...(await firstAccepted(row)));
  }
  return found;
}

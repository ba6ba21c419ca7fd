// This machine, or whatever system `--cc` compiles for: any C compiler with its own C library.

import { readFileSync, writeFileSync } from "node:fs";
import {
  dropDeadCode,
  optimiseForSize,
  semanticFlags,
  sizeFlags,
  TYPED_ALIASING,
  vendorFlags,
} from "../../targets/flags.ts";
import type { Settings } from "../ir/ir.ts";
import { initializer } from "../print/spelling.ts";
import { installAdvice } from "./apt.ts";
import { cached, cachedFolder, cachePath, hashOf } from "./cache.ts";
import type { Component, Goal } from "./component.ts";
import { exactMath } from "./components.ts";
import { rename } from "./debugging/rename.ts";
import { installedVersions } from "./llvm.ts";
import { lazyObjects } from "./mac.ts";
import { isElf, readElf } from "./macho-elf.ts";
import { compileComponent, silent } from "./objects.ts";
import { probeFlags } from "./probe.ts";
import type { Compiler, LinkJob, Target } from "./toolchain.ts";
import { BuildError, findProgram, parseCommand, runTool, tryTool } from "./tools.ts";
import { findTracedCalls } from "./traces/calls.ts";
import { FRAME_POINTERS, type TraceMethod } from "./traces/methods.ts";
import { packTraceTable } from "./traces/table.ts";

// Emitted C reaches a field through a struct that is larger than most objects, which `object-size` would report.
const SANITIZERS = [
  "-fsanitize=address,undefined",
  "-fno-sanitize=object-size",
  "-fno-sanitize-recover=all",
  "-fno-omit-frame-pointer",
  "-g",
];

const wishes = {
  common: [...semanticFlags, ...sizeFlags],
  vendor: vendorFlags,
  // In a position-independent executable, clang would reach the runtime's variables through a table.
  directData: [["-fdirect-access-external-data"]],
  size: [optimiseForSize],
  balance: [["-Os", "-O"]],
  link: [dropDeadCode, ["-Wl,--as-needed"]],
  strip: [["-s", "-Wl,-x"]],
};

function defaultCompiler(): string[] {
  // On a Mac, only Apple's compiler is sure to find Apple's SDK.
  const preferred = process.platform === "darwin" ? [] : installedVersions("clang");
  const found = preferred[0] ?? findProgram("cc") ?? findProgram("gcc");
  if (found !== undefined) return [found];
  const install = process.platform === "darwin" ? "xcode-select --install" : installAdvice(["gcc", "libc6-dev"]);
  throw new BuildError("no C compiler is installed", `Name one with --cc, or install one: ${install}`);
}

function archiveOf(objects: string[]): Promise<string> {
  return cached(cachePath("archives", `${hashOf(...objects).slice(0, 32)}.a`), async (temporary) => {
    await runTool([...parseCommand(process.env.AR || "ar"), "rcs", temporary, ...objects], "ar failed");
  });
}

async function traceTableObject(compiler: Compiler, table: number[]): Promise<string> {
  const name = "traces.c";
  const root = await cachedFolder([
    { name, text: `const unsigned char ts_trace_calls[] = ${initializer(table, 24)};\n` },
  ]);
  const sources = [{ path: name, goal: "size" as const }];
  const component: Component = { name: "traces", root, sources, includes: [], flags: [], origin: "generated" };
  return (await compileComponent(compiler, component, silent))[0].path;
}

function renameIn(path: string, names: Record<string, string>): void {
  const bytes = readFileSync(path);
  if (!isElf(bytes)) return;
  rename(readElf(bytes), names);
  writeFileSync(path, bytes);
}

export async function hostTarget(
  options: Settings & { cc?: string; sanitize?: boolean; small?: boolean } = {},
): Promise<Target> {
  const chosen = options.cc ?? process.env.CC;
  const command = chosen ? parseCommand(chosen) : defaultCompiler();
  const { output: identity } = await tryTool([...command, "-v"]);
  // A clang that came without its own lld can use another version's.
  const linkers = ["", ...installedVersions("ld.lld").map((path) => ` --ld-path=${path}`)];
  const lld = [linkers.map((choice) => `-fuse-ld=lld${choice} -Wl,--icf=safe,--start-lib,--end-lib`)];
  const found = await probeFlags(command, identity, { ...wishes, lld });
  const optimisation: Record<Goal, string[]> = { speed: ["-O2"], balance: found.balance, size: found.size };

  function flags({ origin }: Component, goal: Goal): string[] {
    const extra = origin === "vendor" ? found.vendor : options.sanitize ? SANITIZERS : [];
    const isTuned = origin === "generated" && identity.includes("clang");
    const aliasing = isTuned ? [TYPED_ALIASING] : [];
    const access = origin === "generated" || origin === "runtime" ? found.directData : [];
    // Generated loops have checks that never change, and the higher level moves those out.
    const level = isTuned && goal === "speed" && !options.sanitize ? ["-O3"] : optimisation[goal];
    return [...found.common, ...access, ...aliasing, ...extra, ...level];
  }

  const compiler = { command, identity, flags };
  // A sanitizer's frames have no fixed size.
  const isReadable =
    /clang version.*Target: x86_64-\S*linux-(gnu|musl)\s/s.test(identity) && found.lld.length > 0 && !options.sanitize;
  // A profiler follows frame pointers.
  const traceMethod: TraceMethod = !isReadable || options.debug ? "links" : options.profile ? "chain" : "sizes";

  async function link({ objects, library, output, map, frames, names = {} }: LinkJob): Promise<undefined> {
    const hasLld = found.lld.length > 0;
    if (map && !hasLld) throw new BuildError("--size needs a compiler that links with lld");
    // A driver keeps -Xlinker arguments in order among its inputs.
    const lazy = hasLld
      ? lazyObjects(library).flatMap((word) => (word.startsWith("--") ? ["-Xlinker", word] : [word]))
      : [await archiveOf(library)];
    const linkFlags = [...found.lld, ...found.link];
    if (hasLld && (options.debug || options.profile)) linkFlags.push("-Wl,--icf=none");
    if (map) linkFlags.push("-Xlinker", `-Map=${map}`);
    const linkWith = (...extra: string[]): Promise<unknown> =>
      runTool([...command, ...linkFlags, ...objects, ...lazy, ...extra, "-lm", "-o", output], "linking failed");
    const keepsNames = options.debug || options.profile;
    const finish = options.sanitize ? SANITIZERS : keepsNames ? [] : found.strip;
    const traces: string[] = [];
    if (frames && traceMethod !== "links") {
      // The table is only data, so the code lies in the second file as it did in the first.
      await linkWith(await traceTableObject(compiler, [0]));
      const draft = readElf(readFileSync(output));
      const calls = findTracedCalls(draft, frames, traceMethod === "sizes");
      traces.push(await traceTableObject(compiler, packTraceTable(calls, draft)));
    }
    await linkWith(...traces, ...finish);
    if (keepsNames) renameIn(output, names);
  }

  return {
    compiler,
    // Loading the system's libm for these few functions would take 300 KB of memory.
    support: options.small ? [exactMath()] : [],
    traceMethod,
    frameFlags: options.profile ? FRAME_POINTERS : ["-fomit-frame-pointer"],
    link,
  };
}

// A Mac architecture: clang and lld against our own SDK.
import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { darwinSdk } from "../../targets/darwin/sdk.ts";
import { TYPED_ALIASING } from "../../targets/flags.ts";
import type { MacArch } from "../../targets/target.ts";
import { packageRoot } from "../package-root.ts";
import type { Component, Goal } from "./component.ts";
import { exactMath } from "./components.ts";
import { rename } from "./debugging/rename.ts";
import { hashOfFolder } from "./files.ts";
import { findClang, findLinker } from "./llvm.ts";
import { elfToMachO } from "./macho.ts";
import { readElf } from "./macho-elf.ts";
import { chooseSymbols } from "./macho-symbols.ts";
import { compact, isCompactable } from "./ppc/compact.ts";
import { ppcSizeFlags } from "./ppc/size-flags.ts";
import type { FinalSize, LinkJob, Target } from "./toolchain.ts";
import { runTool } from "./tools.ts";
import { findTracedCalls } from "./traces/calls.ts";
import { FRAME_POINTERS } from "./traces/methods.ts";
import { packTraceTable } from "./traces/table.ts";

const HOT_SDK = /\.S$|\/(int64|malloc|math|memory|string|start)\.c$/;
const SEMANTICS = ["-fno-math-errno", "-fno-strict-aliasing"];

/** lld treats objects between these markers as an archive, so no archiver is needed. */
export function lazyObjects(objects: string[]): string[] {
  return ["--start-lib", ...objects, "--end-lib"];
}

export async function macTarget(arch: MacArch, cc?: string, debug = false): Promise<Target> {
  const sdk = darwinSdk(arch);
  const clang = await findClang(arch, cc);
  const linker = findLinker(clang, sdk.linker);
  const sizeFlags = arch === "ppc" ? await ppcSizeFlags(clang.command) : [];
  const byGoal: Record<Goal, string[]> = { speed: ["-O2"], balance: ["-Os"], size: ["-Oz", ...sizeFlags] };
  const byOrigin: Record<Component["origin"], string[]> = {
    generated: ["-fno-optimize-sibling-calls", TYPED_ALIASING],
    user: ["-fno-optimize-sibling-calls"],
    runtime: [],
    vendor: ["-w", "-fwrapv"],
    sdk: [],
  };
  const sdkComponent: Component = {
    name: "sdk",
    root: packageRoot,
    sources: sdk.sources.map((file) => ({
      path: relative(packageRoot, file),
      goal: HOT_SDK.test(file) ? "balance" : "size",
    })),
    includes: [],
    flags: sdk.sourceFlags,
    origin: "sdk",
  };

  const isElf = sdk.linker === "ld.lld";

  async function link({
    objects,
    library,
    output,
    map,
    frames,
    names = {},
    settings,
  }: LinkJob): Promise<FinalSize | undefined> {
    const mapFlags = map ? [isElf ? "-Map" : "-map", map] : [];
    const inputs = [...objects, ...lazyObjects(library)];
    const namesAll = debug || settings?.profile === true;
    const hasSymbols = namesAll || frames !== undefined;
    const flags = [
      ...sdk.linkFlags,
      ...(hasSymbols ? sdk.symbolFlags : sdk.stripFlags),
      ...(namesAll ? sdk.toolFlags : []),
    ];
    await runTool([linker, ...flags, ...mapFlags, ...inputs, "-o", output], `linking for ${arch} failed`);
    if (!isElf) return undefined;
    const executable = readElf(readFileSync(output));
    const calls = frames && !debug ? findTracedCalls(executable, frames, false) : [];
    const finalSize = arch === "ppc" && !debug && isCompactable(executable) ? compact(executable, calls) : undefined;
    const appendix = frames && !debug ? Uint8Array.from(packTraceTable(calls, executable)) : undefined;
    const symbols = hasSymbols ? chooseSymbols(executable.symbols, names, namesAll) : undefined;
    if (debug) rename(executable, names);
    writeFileSync(
      output,
      elfToMachO(executable, { appendix, symbols, dwarf: debug ? executable.debugSections : undefined }),
    );
    return finalSize;
  }

  return {
    compiler: {
      command: clang.command,
      identity: clang.identity + hashOfFolder(sdk.directory, /\.h$/),
      flags: ({ origin }, goal) => [...sdk.compileFlags, ...SEMANTICS, ...byOrigin[origin], ...byGoal[goal]],
    },
    support: [sdkComponent, exactMath()],
    traceMethod: isElf && !debug ? "chain" : "links",
    // PowerPC always chains its frames. On Intel, Apple's crash reporter needs the chain too.
    frameFlags: arch === "ppc" ? [] : FRAME_POINTERS,
    link,
  };
}

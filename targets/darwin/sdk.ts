// What the C toolchain must be told to build for Mac OS X against the SDK in sdk/.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { targetsFolder } from "../folder.ts";
import type { MacArch } from "../target.ts";

export interface DarwinSdk {
  /** For every C and assembly file of the target. */
  compileFlags: string[];
  /** The SDK's own .c and .S files, to be linked last, as an archive. */
  sources: string[];
  /** Added for `sources`. */
  sourceFlags: string[];
  /** Every file that can change the output, for cache keys. */
  directory: string;
  /** Run directly, not through clang. The output of ld.lld must then go through `elfToMachO`. */
  linker: "ld.lld" | "ld64.lld";
  linkFlags: string[];
  /** Added for a file without symbols, for one with them, and further for a debugger or a profiler. */
  stripFlags: string[];
  symbolFlags: string[];
  toolFlags: string[];
}

const directory = join(targetsFolder, "darwin/sdk");

const staticFlags = ["-fno-pic", "-mlong-double-64", "-D__APPLE__=1", "-D__MACH__=1"];

const processorFlags: Record<MacArch, string[]> = {
  ppc: ["--target=powerpc-unknown-none-elf", "-mcpu=750", "-mno-altivec", "-D__ppc__=1", ...staticFlags],
  // Every Intel Mac has SSE2; x87 arithmetic would round doubles twice.
  i386: ["--target=i386-unknown-none-elf", "-march=yonah", "-mfpmath=sse", ...staticFlags],
  x86_64: ["--target=x86_64-unknown-none-elf", "-march=core2", ...staticFlags],
  arm64: [
    "--target=arm64-apple-macos11",
    // The oldest Apple processor has no instruction that the simulator's lacks.
    "-mcpu=apple-a7",
    // The optimiser would otherwise trade these for Apple's __sincos_stret and __exp10, whose digits differ.
    "-fno-builtin-sin",
    "-fno-builtin-cos",
    "-fno-builtin-pow",
  ],
};

const commonFlags = [
  "-nostdlibinc",
  "-isystem",
  join(directory, "include"),
  // Apple's char is signed on every processor; the PowerPC ELF default is not.
  "-fsigned-char",
  "-ffp-contract=off",
  "-fno-stack-protector",
  "-fno-asynchronous-unwind-tables",
  "-fno-unwind-tables",
  "-ffunction-sections",
  "-fdata-sections",
];

const staticLinkFlags = ["-static", "--gc-sections", "--icf=safe", "-O2", "-T", join(directory, "static/link.ld")];

const LARGE_HEADER = "--defsym=__header_room=0x800";

const libSystemLinkFlags = [
  ...["-arch", "arm64", "-platform_version", "macos", "11.0", "11.0"],
  ...["-dead_strip", "-no_function_starts", "-adhoc_codesign"],
  ...["-exported_symbol", "_main"],
  join(directory, "libSystem.tbd"),
];

/** The C and assembly files directly inside a folder, in a stable order. */
export function sourcesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /\.[cS]$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

export function darwinSdk(arch: MacArch): DarwinSdk {
  // arm64 kernels refuse static programs, so there libSystem stands in for sdk/static.
  const isStatic = arch !== "arm64";
  return {
    compileFlags: [...processorFlags[arch], ...commonFlags],
    sources: isStatic ? sourcesIn(join(directory, "static")) : [],
    // Without -fno-builtin the optimiser turns memcpy's own loop into a call of memcpy.
    sourceFlags: ["-fno-builtin"],
    directory,
    linker: isStatic ? "ld.lld" : "ld64.lld",
    linkFlags: isStatic ? [...staticLinkFlags, ...(arch === "ppc" ? ["--emit-relocs"] : [])] : libSystemLinkFlags,
    stripFlags: isStatic ? [] : ["-x"],
    symbolFlags: arch === "x86_64" ? [LARGE_HEADER] : [],
    // Functions must stay apart, and so must names that end alike.
    toolFlags: isStatic ? [LARGE_HEADER, "--icf=none", "-O1"] : [],
  };
}

// What can be built, and what the build needs to know about each.
import type { Component, Goal } from "../compiler/link/component.ts";
import type { MacArch } from "../compiler/link/macho-format.ts";

export const macArchitectures: readonly MacArch[] = ["ppc", "i386", "x86_64", "arm64"];
export const architectures = ["host", ...macArchitectures, "universal"] as const;
export type Architecture = (typeof architectures)[number];

export const descriptions: Record<Architecture, string> = {
  host: "this machine",
  ppc: "PowerPC G3 or later, Mac OS X 10.0 on",
  i386: "32-bit Intel, Mac OS X 10.4 on",
  x86_64: "64-bit Intel, Mac OS X 10.5 on",
  arm64: "Apple silicon, macOS 11 on",
  universal: "all four Mac architectures in one file",
};

/** A C compiler with the flags for one target. */
export interface Compiler {
  /** The program and its leading arguments, such as `ccache gcc`. */
  command: string[];
  /** What it says of its version; part of every cache key. */
  identity: string;
  flags(component: Component, goal: Goal): string[];
}

export interface LinkJob {
  objects: string[];
  /** Objects to link only when something needs them. */
  library: string[];
  output: string;
  /** Where to write lld's map of the result. */
  map?: string;
}

/** The bytes that a range of addresses in the linker's map takes in the finished file. */
export type FinalSize = (address: number, size: number) => number;

export interface Target {
  compiler: Compiler;
  /** Stands in for the parts of a C library that the target lacks. */
  support: Component[];
  link(job: LinkJob): Promise<FinalSize | undefined>;
}

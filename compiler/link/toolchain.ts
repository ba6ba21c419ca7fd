// What the build needs of the tools for one target.
import type { CProgram } from "../compile.ts";
import type { Component, Goal } from "./component.ts";
import type { TraceMethod } from "./traces/methods.ts";

/** A C compiler with the flags for one target. */
export interface Compiler {
  /** The program and its leading arguments, such as `ccache gcc`. */
  command: string[];
  /** What it says of its version; part of every cache key. */
  identity: string;
  flags(component: Component, goal: Goal): string[];
}

/** What a link needs to know of the program, for its stack traces and its symbols. */
export type Description = Pick<CProgram, "frames" | "names" | "settings">;

export interface LinkJob extends Description {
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
  traceMethod: TraceMethod;
  /** What that method needs of the C frames. */
  frameFlags: string[];
  link(job: LinkJob): Promise<FinalSize | undefined>;
}

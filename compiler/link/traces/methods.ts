// The ways in which a program can find its frames, and how its C is compiled for each. See runtime-c/core/trace.h.
import type { Component } from "../component.ts";
import { DWARF_VERSION } from "./cursor.ts";

/** The first two need clang, and an ELF file whose calls `findTracedCalls` can read. */
export type TraceMethod = "sizes" | "chain" | "links";

export function tracedBy(method: TraceMethod, frameFlags: string[], component: Component): Component {
  const { origin } = component;
  if (origin === "vendor" || origin === "sdk") return component;
  const flags = [`-DTS_TRACE_BY_${method.toUpperCase()}`];
  if (method !== "links") {
    flags.push(`-gdwarf-${DWARF_VERSION}`, "-gline-tables-only", ...frameFlags);
    // Without its list of the addresses that matter, lld folds none of a file's functions into others.
    if (origin !== "runtime") flags.push("-fno-addrsig");
  }
  return { ...component, flags: [...component.flags, ...flags] };
}

export const FRAME_POINTERS = ["-fno-omit-frame-pointer", "-momit-leaf-frame-pointer"];

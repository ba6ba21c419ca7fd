// How C is compiled for a debugger or a profiler.
import type { Settings } from "../../ir/ir.ts";
import type { Component } from "../component.ts";
import { DWARF_VERSION } from "../traces/cursor.ts";

/** The runtime stays optimised and has no lines, so that a debugger steps over it. */
export function forTools({ debug, profile }: Settings, component: Component): Component {
  if (!debug && !profile) return component;
  const isOwn = component.origin === "generated" || component.origin === "user";
  const flags = ["-fno-omit-frame-pointer"];
  if (isOwn) flags.push(`-gdwarf-${DWARF_VERSION}`, ...(debug ? ["-O0", "-gno-column-info"] : []));
  return { ...component, flags: [...component.flags, ...flags] };
}

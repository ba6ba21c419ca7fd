/** @header "text/colors.h" */
// Whether `console` writes colours. C decides, so that a program that prints a number links no code for searching text.

import type { CString, int } from "../intrinsics.ts";
import { changedEnvironment, type Environment } from "../system/environment.ts";
import { hasDefaultColors } from "./layout.ts";

declare function ts_writes_to_terminal(fd: int): boolean;
declare function ts_has_colors(fd: int, variables: CString): boolean;
declare function ts_has_first_colors(fd: int): boolean;

/** Stands for a descriptor where text is only formatted. */
export const NOWHERE = 0;
export const STDOUT = 1;
export const STDERR = 2;

export function hasColors(fd: number): boolean {
  if (fd === NOWHERE) return hasDefaultColors();
  const changed = changedEnvironment();
  if (changed === undefined) return ts_has_first_colors(fd);
  if (changed.FORCE_COLOR === undefined && !ts_writes_to_terminal(fd)) return false;
  return allowsColors(changed, fd);
}

/** Without a descriptor, it answers for a terminal. */
export function allowsColors(environment: Environment, fd: number = NOWHERE): boolean {
  let variables = "";
  for (const name of Object.keys(environment)) variables += `${name}=${environment[name]}\n`;
  return ts_has_colors(fd, variables);
}

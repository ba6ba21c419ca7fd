// How many colours a terminal has, by Node's reading of the environment.

import { allowsColors } from "../../console/colors.ts";
import { type Environment, environment } from "../../system/environment.ts";

/** In bits. */
export function getColorDepth(variables: Environment = environment): number {
  if (!allowsColors(variables)) return 1;
  const { FORCE_COLOR, TMUX, CI, TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM, TERM } = variables;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR === "3" ? 24 : FORCE_COLOR === "2" ? 8 : 4;
  if (TMUX || CI || TERM_PROGRAM === "Apple_Terminal") return 8;
  if (TERM_PROGRAM === "iTerm.app") return Number.parseInt(TERM_PROGRAM_VERSION ?? "0", 10) < 3 ? 8 : 24;
  if (TERM_PROGRAM === "HyperTerm" || TERM_PROGRAM === "MacTerm") return 24;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  return TERM?.startsWith("xterm-256") ? 8 : 4;
}

export function hasColors(first?: number | Environment, variables?: Environment): boolean {
  return typeof first === "number" ? first <= 2 ** getColorDepth(variables) : getColorDepth(first) >= 4;
}

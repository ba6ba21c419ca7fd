// Node's own flags for tests. A compiled program takes them from its arguments or from NODE_OPTIONS.

import { variable } from "../../system/environment.ts";
import { argv } from "../process.ts";

const words = [...(variable("NODE_OPTIONS") ?? "").split(" "), ...argv.slice(2)];

function valuesOf(flag: string): string[] {
  return words.flatMap((word, index) =>
    word.startsWith(`${flag}=`)
      ? [word.slice(flag.length + 1)]
      : word === flag
        ? words.slice(index + 1, index + 2)
        : [],
  );
}

function toPattern(text: string): RegExp {
  const end = text.lastIndexOf("/");
  return text.startsWith("/") && end > 0 ? new RegExp(text.slice(1, end), text.slice(end + 1)) : new RegExp(text);
}

export const runsOnlyMarked: boolean = words.includes("--test-only");
export const namePatterns: RegExp[] = valuesOf("--test-name-pattern").map(toPattern);
export const reporterName: string | undefined = valuesOf("--test-reporter").at(-1);

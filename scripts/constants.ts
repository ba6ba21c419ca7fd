// Writes the constants of compiler/lib/constants.ts as a C header. `make lint` fails while the header is out of date.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as constants from "../compiler/lib/constants.ts";
import { packageRoot } from "../compiler/package-root.ts";

export const CONSTANTS_HEADER = join(packageRoot, "runtime-c/core/constants.h");

type Definition = [name: string, value: string | number];

const capitals = (name: string): string => name.replace(/[A-Z]/g, "_$&").toUpperCase();

const numbered = (prefix: string, names: readonly string[]): Definition[] =>
  names.map((name, number) => [prefix + capitals(name), number]);

export function constantsHeader(): string {
  const { NAMED_FIELDS, PREFIXES, RE_OPERATIONS, REP_SIZES, VIEW_SIZES } = constants;
  // C has one more representation, an i32 that is never absent.
  const reps = { ...REP_SIZES, fullI32: REP_SIZES.i32 };
  const shifts = [0, 1].map((word) => Object.values(reps).map((sizes) => Math.log2(sizes[word])));
  const definitions: Definition[] = [
    ...Object.entries(constants).flatMap(([name, value]): Definition[] =>
      typeof value === "object" ? [] : [[name, JSON.stringify(value)]],
    ),
    ["FIELD_NAMES", Array.from({ length: NAMED_FIELDS }, (_, position) => `s${position}`).join(", ")],
    ...Object.entries(PREFIXES).map(
      ([name, sizes]): Definition => [`${capitals(name)}_PREFIX`, `TS_BY_WORD(${sizes.join(", ")})`],
    ),
    ...numbered("REP_", Object.keys(reps)),
    ["REP_SHIFTS", `TS_BY_WORD(${shifts.map((digits) => `0x${digits.reverse().join("")}`).join(", ")})`],
    ...numbered("", Object.keys(VIEW_SIZES)),
    ["VIEW_SHIFTS", Object.values(VIEW_SIZES).reduceRight((shifts, size) => shifts * 4 + Math.log2(size), 0)],
    ...numbered("RE_", Object.keys(RE_OPERATIONS)),
    ["RE_RUN_WORDS", 1 + RE_OPERATIONS.run],
    ["RE_TRY_WORDS", 1 + RE_OPERATIONS.tryNext],
  ];
  return `/* Written by scripts/constants.ts from compiler/lib/constants.ts, which says what each means. Do not edit. */
/* clang-format off */
#ifndef TS_CONSTANTS_H
#define TS_CONSTANTS_H

${definitions.map(([name, value]) => `#define TS_${name} ${value}`).join("\n")}

#endif
`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(CONSTANTS_HEADER, constantsHeader());

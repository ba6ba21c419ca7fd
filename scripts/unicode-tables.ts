// Writes the library's Unicode tables from the data in the running Node: `npx tsx scripts/unicode-tables.ts`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../compiler/package-root.ts";
import { collationTables } from "./tables/collation.ts";
import { hostKinds } from "./tables/hosts.ts";
import { characters, NOTICE, pack, pointsOf, wrap, writeModule, zigzag } from "./tables/packing.ts";
import { propertyTables } from "./tables/properties.ts";
import { widthTables } from "./tables/widths.ts";
import { zoneAliases, zoneNames } from "./tables/zone-names.ts";

function caseRuns(convert: (text: string) => string): number[][] {
  const runs: { first: number; last: number; step: number; distance: number }[] = [];
  characters.forEach((character, point) => {
    const mapped = pointsOf(convert(character));
    if (mapped.length !== 1 || mapped[0] === point) return;
    const distance = (mapped[0] - point) & 0xffff;
    const run = runs.at(-1);
    const step = point - (run?.last ?? 0);
    const continues = run?.distance === distance && (run.step === 0 ? step <= 2 : step === run.step);
    if (continues && point - run.first < 256) Object.assign(run, { last: point, step });
    else runs.push({ first: point, last: point, step: 0, distance });
  });
  return runs.map(({ first, last, step, distance }) => [
    first & 0xffff,
    ((first >> 16) << 9) | ((last - first) << 1) | Number(step === 2),
    distance,
  ]);
}

function caseTables(): string {
  const table = (declaration: string, rows: number[][]): string =>
    `static const ${declaration} = {\n${wrap(
      rows.map((row) => `{${row.join(", ")}}, `),
      "  ",
    )}\n};\n`;
  const expansions = characters.flatMap((character, point) => {
    const upper = pointsOf(character.toUpperCase());
    return upper.length > 1 ? [[point, upper[0], upper[1], upper[2] ?? 0]] : [];
  });
  return [
    `/* ${NOTICE} */\n/* clang-format off */\n`,
    table(
      "case_run upper_runs[]",
      caseRuns((text) => text.toUpperCase()),
    ),
    table(
      "case_run lower_runs[]",
      caseRuns((text) => text.toLowerCase()),
    ),
    table("unsigned short upper_expansions[][4]", expansions),
  ].join("\n");
}

/** For each character: its distance from the last, its count of parts, and each part's from the last in that place. */
function decompositions(partsOf: (character: string) => string): number[] {
  const numbers: number[] = [];
  const lastParts: number[] = [];
  let last = 0;
  characters.forEach((character, point) => {
    const isHangul = point >= 0xac00 && point <= 0xd7a3;
    if (isHangul || partsOf(character) === character) return;
    const parts = pointsOf(partsOf(character));
    numbers.push(point - last, parts.length, ...parts.map((part, place) => zigzag(part - (lastParts[place] ?? 0))));
    lastParts.splice(0, parts.length, ...parts);
    last = point;
  });
  return numbers;
}

/** A character that composition can make is given as the pair that makes it; any other in full. */
function canonicalParts(character: string): string {
  const whole = character.normalize("NFD");
  if (whole === character || character.normalize("NFC") !== character) return whole;
  const parts = Array.from(whole);
  for (let index = parts.length - 1; index > 0; index--) {
    const [base, mark] = [parts.toSpliced(index, 1).join("").normalize("NFC"), parts[index]];
    if (pointsOf(base).length === 1 && (base + mark).normalize("NFC") === character) return base + mark;
  }
  return whole;
}

/** Node does not tell a mark's combining class, but the order in which it sorts two marks ranks them. */
function markRanks(): number[] {
  const swaps = (a: string, b: string): boolean => (a + b).normalize("NFD") !== a + b;
  const marks = characters.filter(
    (mark) => mark.normalize("NFD") === mark && (swaps("\u0345", mark) || swaps(mark, "\u0334")),
  );
  const ranks = new Map<string, number>();
  let rank = 1;
  marks
    .toSorted((a, b) => Number(swaps(a, b)) - Number(swaps(b, a)))
    .forEach((mark, index, sorted) => {
      if (index > 0 && swaps(mark, sorted[index - 1])) rank++;
      ranks.set(mark, rank);
    });
  return marks.flatMap((mark, index) => [
    pointsOf(mark)[0] - (pointsOf(marks[index - 1] ?? "\0")[0] ?? 0),
    ranks.get(mark) ?? 0,
  ]);
}

function exclusions(): number[] {
  const points = characters.flatMap((character, point) =>
    character.normalize("NFC") !== character && pointsOf(character.normalize("NFD")).length === 2 ? [point] : [],
  );
  return points.map((point, index) => point - (points[index - 1] ?? 0));
}

const compatibilityParts = (character: string): string =>
  character.normalize("NFD") === character ? character.normalize("NFKD") : character;

writeFileSync(join(packageRoot, "runtime-c/text/case-tables.h"), caseTables());
writeModule("properties.ts", propertyTables());
writeModule("canonical.ts", {
  CANONICAL_PARTS: decompositions(canonicalParts).map(pack),
  NEVER_COMPOSED: exclusions().map(pack),
  MARK_RANKS: markRanks().map(pack),
});
writeModule("compatibility.ts", { COMPATIBILITY_PARTS: decompositions(compatibilityParts).map(pack) });
writeModule("collation.ts", collationTables());
writeModule("hosts.ts", { HOST_KINDS: hostKinds() });
writeModule("widths.ts", widthTables());
writeModule("zone-aliases.ts", { ZONE_ALIASES: zoneAliases() });
writeModule("zone-names.ts", { ZONE_NAMES: zoneNames() });

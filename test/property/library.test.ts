// Seeded random cases for the library, with Node as the reference. PROPERTY_SEED picks other cases.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { once } from "../../compiler/memoize.ts";
import { isSoak, run } from "../support/index.ts";
import { builds, expectedOutput, link, SANITIZED, translate } from "../support/oracle.ts";

const entry = join(import.meta.dirname, "programs/main.ts");
const seed = process.env.PROPERTY_SEED ?? "1";
const HOST_CASES = isSoak ? 4000 : 1000;
const translated = once(async () => translate(entry));

const SUBJECTS = [
  "regexp",
  "regexp-syntax",
  "json",
  "numbers",
  "bigints",
  "long-bigints",
  "inspect",
  "unicode",
  "decoder",
  "urls",
  "special-urls",
  "collation",
  "date-texts",
  "zones",
  "inspect-options",
  "widths",
];
const ZONES = ["UTC", "America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "Asia/Kolkata"];
const runs = [...SUBJECTS.map((subject) => [subject, "UTC"]), ...ZONES.map((zone) => ["dates", zone])];

describe.each(builds.filter(([name]) => isSoak || name !== SANITIZED))("%s", (_, options) => {
  // Outside the long run, the quick compiler will do for the host.
  const cc = isSoak || options.cc ? options.cc : undefined;
  const program = once(async () => link(await translated(), { ...options, cc }));
  const count = options.gcStress ? 30 : options.arch === "host" ? HOST_CASES : 400;

  test.each(runs)("%s in %s", async (subject, TZ) => {
    const args = [subject, seed, `${count}`];
    const wanted = (await expectedOutput(entry, args, { env: { TZ } })).split("\n");
    const { stdout, stderr } = await run(await program(), args, { env: { TZ } });
    const lines = stdout.split("\n");
    const first = wanted.findIndex((line, index) => line !== lines[index]);
    expect(stderr).toBe("");
    expect(lines[first]).toBe(wanted[first]);
    expect(lines).toHaveLength(count + 1);
  });
});

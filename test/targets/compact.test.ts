// SQLite is compiled for size, so on ppc nearly all of it passes through the outliner.
import { describe, expect, test } from "vitest";
import { canSimulate, isSoak, run } from "../support/index.ts";
import { link, scratchProgram, translate } from "../support/oracle.ts";

const RUN_STATEMENTS = `import { Database } from "tsc2c:sqlite";
const database = new Database("test.db");
for (const sql of process.argv.slice(2)) {
  try {
    console.log(database.all(sql, [], (row) => row.text(0)).join(" "));
  } catch (error) {
    console.log("error: " + (error as Error).message);
  }
}`;

const BASIC = [
  "CREATE TABLE t (a INTEGER PRIMARY KEY, b TEXT UNIQUE, c REAL CHECK (c >= 0))",
  "INSERT INTO t VALUES (1, 'seed', 0.1)",
  ...Array(11).fill("INSERT INTO t (b, c) SELECT b || '.' || (SELECT max(a) FROM t), c * 1.7 + a FROM t"),
  "INSERT INTO t VALUES (5000, 'x', 1), (5001, 'y', 2)",
  "CREATE INDEX by_c ON t (c DESC, b)",
  "DELETE FROM t WHERE a % 3 = 0",
  "UPDATE t SET b = b || b WHERE a IN (SELECT a * 7 FROM t)",
  "CREATE VIEW v AS SELECT a % 10 AS k, sum(length(b)) AS n, max(c) AS m FROM t GROUP BY k",
  "SELECT k || ':' || n || ':' || m || coalesce(b, '-') FROM v LEFT JOIN t ON a = k ORDER BY n",
  "SELECT DISTINCT 9007199254740993 / a FROM t WHERE c BETWEEN 10 AND 20 ORDER BY c LIMIT 9",
  "INSERT INTO t VALUES (9999, 'seed', 1)",
  "SELECT count(*) FROM t",
  "SELECT b FROM t WHERE a >= 5000",
  "CREATE INDEX some_c ON t (length(b), c) WHERE a < 99",
  "SELECT count(DISTINCT a) FROM t WHERE a < 99 AND length(b) > 9 AND b IN (SELECT b FROM t)",
  "SELECT x.k || y.n FROM v AS x JOIN v AS y ON x.k = y.k + 1 GROUP BY x.k HAVING x.k > 6 ORDER BY 1",
  "SELECT DISTINCT a FROM t WHERE a = 1 OR b = 'y' ORDER BY 1",
];

const ADVANCED = [
  "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT printf('%.3e', i / 7.0) FROM n",
  "SELECT rank() OVER (ORDER BY c) FROM t WHERE b LIKE 'SEED.1%' LIMIT 5",
  "CREATE TRIGGER keep AFTER DELETE ON t BEGIN UPDATE t SET c = 0 WHERE a = 1; SELECT 1; END",
  "ALTER TABLE t RENAME COLUMN c TO d",
  "DELETE FROM t WHERE a = 2 RETURNING upper(b)",
  "SELECT 1 UNION SELECT 2",
  "CREATE TABLE u (a REFERENCES t)",
  "SELECT date('2001-03-24', '+1 year')",
  "VACUUM",
];

describe.runIf(canSimulate && isSoak)("SQLite on ppc", () => {
  test("answers as on host, and the lean build refuses what it lacks", async () => {
    const program = translate(scratchProgram({ "main.ts": RUN_STATEMENTS }));
    const linesOf = async (options, statements) =>
      (await run(await link(program, options), statements)).stdout.split("\n").slice(0, -1);
    const all = [...BASIC, ...ADVANCED, "PRAGMA integrity_check"];
    const expected = await linesOf({ arch: "host" }, all);
    expect(expected.filter((line) => line.startsWith("error"))).toEqual(["error: UNIQUE constraint failed: t.b"]);
    expect(expected.slice(-3)).toEqual(["2002-03-24", "", "ok"]);
    expect(await linesOf({ arch: "ppc" }, all)).toEqual(expected);

    const lean = await linesOf({ arch: "ppc", leanSqlite: true }, [...BASIC, ...ADVANCED]);
    expect(lean.slice(0, BASIC.length)).toEqual(expected.slice(0, BASIC.length));
    expect(lean.slice(BASIC.length)).toEqual(Array(ADVANCED.length).fill(expect.stringMatching(/^error: /)));
  });
});

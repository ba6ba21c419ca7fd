// Cold code that repeats becomes one routine, and must still mean what each repeat did.
import { expect, test } from "vitest";
import { lowerToRoutines } from "../../compiler/emit/emit.ts";
import { Emitter } from "../../compiler/emit/emitter.ts";
import { findAll } from "../../compiler/low/trees.ts";
import { once } from "../../compiler/memoize.ts";
import { run, testArchitectures } from "../support/index.ts";
import { analyzed, emitted, expectedOutput, link, scratchProgram } from "../support/oracle.ts";

const repeat = (n: number): string => `
function appends${n}(words) {
  let text = "";
  for (const word of words) text += ${["word", "word + 1", `"<" + word.length`][n % 3]} + "a${n}" + word + "bc" + word + "de";
  return text;
}
function chains${n}(data) {
  return \`\${data.k${n % 4}?.inner ?? "none${n}"} \${data.list?.[${n % 3}] ?? ${n}}\`;
}
function guarded${n}(data) {
  let reached = "start";
  try {
    reached = data.k0.inner;
    reached = data.k${n % 4}.inner;
  } catch (error) {
    return reached + error.message;
  }
  return reached;
}
function reads${n}(data) {
  const attempts = [
    () => data.k2.first${n},
    () => data.k3.é${n},
    () => data.k0.inner.length + data.k${n % 4}.inner.second${n}.third,
    () => data.list[${n % 3}].fourth,
  ];
  return attempts.map((attempt) => {
    try {
      return attempt();
    } catch (error) {
      return error.message;
    }
  }).join();
}
async function waits${n}(items) {
  const [first, second] = [Promise.resolve("p${n}"), Promise.resolve("q")];
  const kept = await first;
  return kept + (await second) + (await (await Promise.resolve(first))) + items.map((item) => item + kept).filter((item) => item.length > ${n % 5});
}
console.log(appends${n}(words), chains${n}(data), guarded${n}(data), reads${n}(data), await waits${n}(words));
`;

const entry = once(() =>
  scratchProgram({
    "main.ts": `// @ts-nocheck
const data = JSON.parse('{"k0": {"inner": "x"}, "k1": {"inner": 2.5}, "k2": null, "list": [7, null]}');
const words = "one by three".split(" ");
${Array.from({ length: 24 }, (_, n) => repeat(n)).join("")}`,
  }),
);
const world = once(() => analyzed(entry()));

test("runs with branches are shared, and copies of a library function are merged", () => {
  const shared = lowerToRoutines(new Emitter(world(), 0)).graph.routines.filter(({ isShared }) => isShared);
  expect(shared.some(({ site, statements }) => !site && findAll(statements, "goto").length > 0)).toBe(true);
  expect(shared.find(({ name }) => name === "map")?.statements).toSatisfy(
    (code) => findAll(code, "indirect").length > 0,
  );
});

test("the names that checks report, and the types' repeated rows, are each kept in a table", () => {
  const text = emitted(world(), 0)
    .files.map((file) => file.text)
    .join("");
  expect([text.includes("ts_fail_read("), text.includes("TS_FILL_TABLE(ts_types")]).toEqual([true, true]);
});

test("hot code is left alone", () => {
  const { routines } = lowerToRoutines(new Emitter(world(), Number.POSITIVE_INFINITY)).graph;
  expect(routines.filter(({ isShared }) => isShared)).toEqual([]);
});

test.each(testArchitectures)("shared code prints what Node does, on %s", async (arch) => {
  const result = await run(await link(emitted(world(), 0), { arch }));
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: await expectedOutput(entry()) });
});

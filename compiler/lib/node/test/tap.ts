// The Test Anything Protocol, which Node 20 writes to anything but a terminal.

import { inspect } from "../../console/inspect.ts";
import { indentLines } from "../../console/layout.ts";
import type { Reporter } from "./harness.ts";
import { framesOf } from "./locations.ts";
import type { Failure, Test } from "./test.ts";

function escaped(text: string): string {
  return text.replaceAll("\\", "\\\\").replaceAll("#", "\\#").replaceAll("\n", "\\n");
}

function block(name: string, text: string): string {
  return `${name}: |-\n  ${indentLines(text, "  ")}`;
}

/** The lines of YAML for one property. */
function yaml(name: string, value: unknown, outer: object[] = []): string[] {
  if (value === undefined) return [];
  if (value === null) return [`${name}: ~`];
  if (typeof value === "string" && value.includes("\n")) return [block(name, value)];
  if (typeof value !== "object") return [`${name}: ${inspect(value, { breakLength: Infinity })}`];
  if (outer.includes(value)) return [`${name}: <Circular>`];
  if (value instanceof Date) return [`${name}: ${value.toJSON()}`];
  const lines = Object.entries(value).flatMap(([key, item]) => yaml(key, item, [...outer, value]));
  return [`${name}:`, ...lines.map((line) => `  ${indentLines(line, "  ")}`)];
}

function describeFailure({ type, cause }: Failure): string[] {
  const error: Record<string, unknown> = typeof cause === "object" && cause !== null ? (cause as never) : {};
  const message = typeof cause === "string" ? cause : (error.message ?? inspect(cause));
  const lines = [
    ...yaml("failureType", type),
    ...yaml("error", message),
    ...yaml("code", error.code ?? "ERR_TEST_FAILURE"),
  ];
  if (error.name !== "Error") lines.push(...yaml("name", error.name));
  if ("expected" in error && "actual" in error)
    lines.push(
      ...yaml("expected", error.expected),
      ...yaml("actual", error.actual),
      ...yaml("operator", error.operator),
    );
  const frames = framesOf(error.stack);
  return frames.length === 0 ? lines : [...lines, block("stack", frames.join("\n"))];
}

function directive(word: string, reason: boolean | string): string {
  return typeof reason === "string" ? ` # ${word} ${escaped(reason)}` : ` # ${word}`;
}

function describeTest(test: Test, number: number): string {
  const { children, failure, skip, todo } = test;
  const name = escaped(test.name);
  const lines = [`# Subtest: ${name}`];
  if (children.length > 0) {
    const inner = [...children.map((child, index) => describeTest(child, index + 1)), `1..${children.length}`];
    lines.push(`    ${indentLines(inner.join("\n"), "    ")}`);
  }
  const remark = skip ? directive("SKIP", skip) : todo ? directive("TODO", todo) : "";
  lines.push(`${failure === undefined ? "ok" : "not ok"} ${number} - ${name}${remark}`);
  const details = ["---", `duration_ms: ${+test.duration.toFixed(6)}`];
  if (test.isSuite) details.push("type: 'suite'");
  if (failure !== undefined) details.push(...yaml("location", test.location), ...describeFailure(failure));
  lines.push(`  ${indentLines(details.join("\n"), "  ")}`, "  ...");
  return [...lines, ...test.diagnostics.map((text) => `# ${escaped(text)}`)].join("\n");
}

export class TapReporter implements Reporter {
  describe(test: Test, number: number): string {
    return `${number === 1 ? "TAP version 13\n" : ""}${describeTest(test, number)}\n`;
  }

  conclude(count: number, notes: string[]): string {
    return `${count === 0 ? "TAP version 13\n" : ""}1..${count}\n${notes.map((text) => `# ${escaped(text)}\n`).join("")}`;
  }
}

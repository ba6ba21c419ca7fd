// The report that Node writes to a terminal.

import { hasColors, STDOUT } from "../../console/colors.ts";
import { inspect } from "../../console/inspect.ts";
import { GREEN, GREY, indentLines, painted, RED } from "../../console/layout.ts";
import type { Reporter } from "./harness.ts";
import type { Test } from "./test.ts";

const BLUE = 34;

function paint(text: string, color: number): string {
  return hasColors(STDOUT) ? painted(text, color) : text;
}

function headline({ name, duration, skip, todo, failure }: Test): string {
  const time = duration === 0 ? "" : ` ${paint(`(${+duration.toFixed(6)}ms)`, GREY)}`;
  const reason = skip || todo;
  const remark = !reason ? "" : ` # ${typeof reason === "string" ? reason : skip ? "SKIP" : "TODO"}`;
  if (failure !== undefined) return paint(`✖ ${name}`, RED) + time + remark;
  return (skip ? paint(`﹣ ${name}`, GREY) : paint(`✔ ${name}`, GREEN)) + time + remark;
}

function notesAt(margin: string, notes: string[]): string {
  return notes.map((text) => `${margin}${paint(`ℹ ${text}`, BLUE)}\n`).join("");
}

function causeAt(margin: string, { failure }: Test): string {
  const text = inspect(failure?.cause, { colors: hasColors(STDOUT), breakLength: Infinity });
  return `${margin}  ${indentLines(text, `${margin}  `)}\n`;
}

export class SpecReporter implements Reporter {
  /** Those that failed for a reason of their own. */
  private readonly failed: Test[] = [];

  describe(test: Test): string {
    return this.describeAt("", test);
  }

  conclude(_count: number, notes: string[]): string {
    const summary = notesAt("", notes);
    if (this.failed.length === 0) return summary;
    const again = this.failed.map(
      (test) =>
        `\n${test.location === undefined ? "" : `test at ${test.location}\n`}${headline(test)}\n${causeAt("", test)}`,
    );
    return `${summary}\n${paint("✖ failing tests:", RED)}\n${again.join("")}`;
  }

  private describeAt(margin: string, test: Test): string {
    const { children, failure } = test;
    let text = children.length === 0 ? "" : `${margin}▶ ${test.name}\n`;
    for (const child of children) text += this.describeAt(`${margin}  `, child);
    text += `${margin}${headline(test)}\n`;
    if (failure !== undefined && failure.type !== "subtestsFailed") {
      this.failed.push(test);
      text += `${children.length === 0 ? "" : "\n"}${causeAt(margin, test)}\n`;
    }
    return text + notesAt(margin, test.diagnostics);
  }
}

// The messages of failed comparisons.

import { inspect } from "../../console/inspect.ts";
import { diffLines } from "./diff.ts";

/** Two values this short in all are shown on one line. */
const SHORT_PAIR = 12;
const TERMINAL_WIDTH = 80;
const LONGEST_VALUE = 512;

function expand(value: unknown): string {
  return inspect(value, { compact: false, depth: 1000, maxArrayLength: null, sorted: true });
}

function clip(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 3)}...` : text;
}

function isReference(value: unknown): boolean {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

/** Points at the first character in which two lines differ, unless that is plain to see. */
function pointer(a: string, b: string): string {
  let same = 0;
  while (a[same] === b[same]) same++;
  return same > 2 && a.length + b.length < TERMINAL_WIDTH ? `\n  ${" ".repeat(same)}^` : "";
}

/** Takes the values as text. */
export function describeDifference(heading: string, actual: string, expected: string): string {
  if (actual === expected) return `Values have same structure but are not reference-equal:\n\n${actual}\n`;
  const { text, hasGaps } = diffLines(actual.split("\n"), expected.split("\n"));
  const mark = actual.includes("\n") || expected.includes("\n") ? "" : pointer(actual, expected);
  return `${heading}\n+ actual - expected${hasGaps ? " ... Lines skipped" : ""}\n\n${text}${mark}`;
}

function describeInequality(isDeep: boolean, actual: unknown, expected: unknown): string {
  const [a, b] = [expand(actual), expand(expected)];
  if (!isDeep && isReference(actual) && isReference(expected))
    return describeDifference('Expected "actual" to be reference-equal to "expected":', a, b);
  const heading = `Expected values to be strictly ${isDeep ? "deep-equal" : "equal"}:`;
  const isShort = a.length + b.length <= SHORT_PAIR && !isReference(actual) && !isReference(expected);
  return isShort && (actual !== 0 || expected !== 0)
    ? `${heading}\n\n${a} !== ${b}\n`
    : describeDifference(heading, a, b);
}

function describeEquality(isDeep: boolean, actual: unknown): string {
  const heading = isDeep
    ? 'Expected "actual" not to be strictly deep-equal to:'
    : isReference(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  const text = expand(actual);
  return text.includes("\n") ? `${heading}\n\n${text}\n` : `${heading}${text.length > 5 ? "\n\n" : " "}${text}`;
}

export function describeFailure(operator: string, actual: unknown, expected: unknown): string {
  const isDeep = operator === "deepStrictEqual" || operator === "notDeepStrictEqual";
  if (operator === "strictEqual" || operator === "deepStrictEqual") return describeInequality(isDeep, actual, expected);
  if (operator === "notStrictEqual" || isDeep) return describeEquality(isDeep, actual);
  const [a, b] = [clip(expand(actual)), clip(expand(expected))];
  if (operator === "deepEqual")
    return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (operator !== "notDeepEqual") return `${a} ${operator} ${b}`;
  if (a === b) return `Expected "actual" not to be loosely deep-equal to:\n\n${a}`;
  return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
}

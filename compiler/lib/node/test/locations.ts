// Places in the source, read from an error's stack.

const FRAME = "\n    at ";

/** Each frame without its "at". */
export function framesOf(stack: unknown): string[] {
  return typeof stack === "string" ? stack.split(FRAME).slice(1) : [];
}

/** Where the program called the library, if stacks are recorded. */
export function callerLocation(): string | undefined {
  const frame = framesOf(new Error().stack).find((each) => !each.includes("tsc2c:") && !each.includes("node:"));
  return frame?.endsWith(")") ? frame.slice(frame.indexOf("(") + 1, -1) : frame;
}

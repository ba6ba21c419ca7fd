import type { JsonSchema } from "./schema.ts";

export interface Mismatch {
  /** Where the fault is, such as `edits[0].old_text`. Empty for the value itself. */
  path: string;
  problem: string;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a value of JSON has at most so many levels of arrays and objects. */
export function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return levels > 0 && members.every((member) => isShallow(member, levels - 1));
}

export function childPath(path: string, key: string): string {
  return path === "" ? key : `${path}.${key}`;
}

/** Finds the first place where a value breaks a schema. An optional property that is null is removed instead. */
export function findMismatch(schema: JsonSchema, value: unknown, path = ""): Mismatch | undefined {
  switch (schema.type) {
    case undefined:
      return undefined;
    case "boolean":
      return typeof value === "boolean" ? undefined : { path, problem: "must be true or false" };
    case "string":
      if (typeof value !== "string") return { path, problem: "must be a string" };
      if (schema.enum?.includes(value) === false) return { path, problem: `must be one of ${schema.enum.join(", ")}` };
      return undefined;
    case "integer":
    case "number": {
      const problem = numberProblem(schema, value);
      return problem === undefined ? undefined : { path, problem };
    }
    case "array":
      if (!Array.isArray(value)) return { path, problem: "must be an array" };
      for (let i = 0; i < value.length && schema.items; i++) {
        const mismatch = findMismatch(schema.items, value[i], `${path}[${i}]`);
        if (mismatch) return mismatch;
      }
      return undefined;
    case "object":
      return isRecord(value) ? objectMismatch(schema, value, path) : { path, problem: "must be an object" };
  }
}

function numberProblem(schema: JsonSchema, value: unknown): string | undefined {
  if (typeof value !== "number" || !Number.isFinite(value)) return "must be a number";
  if (schema.type === "integer" && !Number.isInteger(value)) return "must be a whole number";
  if (schema.minimum !== undefined && value < schema.minimum) return `must be at least ${schema.minimum}`;
  if (schema.maximum !== undefined && value > schema.maximum) return `must be at most ${schema.maximum}`;
  return undefined;
}

function objectMismatch(schema: JsonSchema, value: Record<string, unknown>, path: string): Mismatch | undefined {
  const properties = schema.properties ?? {};
  const required = schema.required ?? [];
  for (const key of Object.keys(value)) {
    const isDeclared = Object.hasOwn(properties, key);
    const expected = isDeclared ? properties[key] : schema.additionalProperties;
    if (expected === false) {
      return { path: childPath(path, key), problem: `is not known; use ${Object.keys(properties).join(", ")}` };
    }
    if (isDeclared && value[key] === null && !required.includes(key)) delete value[key];
    else if (expected) {
      const mismatch = findMismatch(expected, value[key], childPath(path, key));
      if (mismatch) return mismatch;
    }
  }
  const missing = required.find((key: string): boolean => value[key] === undefined);
  return missing === undefined ? undefined : { path: childPath(path, missing), problem: "is required" };
}

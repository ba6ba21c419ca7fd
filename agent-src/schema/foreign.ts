// Schemas that others wrote: those of MCP tools and of the user's own tools.

import type { JsonSchema, Schema } from "./schema.ts";
import { isRecord } from "./validate.ts";

const HOLDS_DATA =
  /^(\$ref|type|title|description|default|examples|enum|const|required|uniqueItems|multipleOf|pattern|format|(min|max)(imum|Items|Length)|exclusiveM(in|ax)imum)$/;
const HOLDS_SCHEMAS = /^(items|prefixItems|additionalProperties|propertyNames|anyOf|oneOf|allOf|not)$/;
const HOLDS_NAMED_SCHEMAS = /^(properties|patternProperties|\$defs|definitions)$/;

function cleaned(schema: unknown, isByName: boolean): unknown {
  if (Array.isArray(schema)) return schema.map((each: unknown): unknown => cleaned(each, false));
  if (!isRecord(schema)) return schema;
  const result: Record<string, unknown> = {};
  for (const key of Object.keys(schema)) {
    if (isByName || HOLDS_SCHEMAS.test(key)) result[key] = cleaned(schema[key], false);
    else if (HOLDS_NAMED_SCHEMAS.test(key)) result[key] = cleaned(schema[key], true);
    else if (HOLDS_DATA.test(key)) result[key] = schema[key];
  }
  return result;
}

/** A service refuses the whole request over one keyword outside JSON Schema, or one root that is not a plain object. */
export function foreignSchema(schema: unknown): Schema<unknown> {
  const root = cleaned(isRecord(schema) ? schema : {}, false) as Record<string, unknown>;
  root.type = "object";
  root.properties ??= {};
  for (const key of ["anyOf", "oneOf", "allOf", "not", "enum"]) delete root[key];
  return { json: root as JsonSchema, optional: false };
}

/** For an object that other programs may add keys to. */
export function withAnyOtherKeys<T>(schema: Schema<T>): Schema<T>;
export function withAnyOtherKeys({ json }: Schema<unknown>): Schema<unknown> {
  return { json: { type: "object", properties: json.properties, required: json.required }, optional: false };
}

/** Makes a name that every provider accepts for a tool. */
export function toolName(name: string): string {
  const safe = name.replace(/[^\w-]/g, "_");
  if (safe.length <= 64) return safe;
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) % 1_000_003;
  return `${safe.slice(0, 56)}_${hash}`;
}

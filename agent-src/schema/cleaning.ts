// A service refuses a whole request over one schema that is not valid JSON Schema 2020-12. Leaving a keyword out is
// harmless, since the schema's owner checks the input itself.

import { isRecord, isShallow } from "./validate.ts";

type Fields = Record<string, unknown>;

const MAX_DEPTH = 32;
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const HOLDS_SCHEMA = /^(items|additionalProperties|propertyNames|not)$/;
const HOLDS_SCHEMAS = /^(prefixItems|anyOf|oneOf|allOf)$/;
const HOLDS_NAMED_SCHEMAS = /^(properties|patternProperties|\$defs|definitions)$/;

function isPattern(text: string): boolean {
  try {
    return new RegExp(text).source !== "";
  } catch {
    return false;
  }
}

function distinctTexts(list: unknown[]): string[] {
  const texts = new Set<string>();
  for (const item of list) if (typeof item === "string") texts.add(item);
  return [...texts];
}

/** The value of a keyword that holds no schema, or undefined if it must go. */
function cleanData(key: string, value: unknown): unknown {
  if (!isShallow(value, MAX_DEPTH)) return undefined;
  if (key === "default" || key === "const") return value;
  if (key === "type") {
    const given = distinctTexts(Array.isArray(value) ? value : [value]);
    if (given.length === 0 || !given.every((type) => TYPES.includes(type))) return undefined;
    return Array.isArray(value) ? given : value;
  }
  let isValid = false;
  if (typeof value === "string") {
    isValid = key === "pattern" ? isPattern(value) : /^(\$ref|title|description|format)$/.test(key);
  } else if (typeof value === "number") {
    if (/^(min|max)(Items|Length)$/.test(key)) isValid = Number.isInteger(value) && value >= 0;
    else
      isValid = Number.isFinite(value) && (key === "multipleOf" ? value > 0 : /^(m|exclusiveM)(in|ax)imum$/.test(key));
  } else if (Array.isArray(value)) {
    if (key === "required") return distinctTexts(value);
    isValid = key === "examples" || (key === "enum" && value.length > 0);
  } else {
    // In older drafts, `required` and the exclusive bounds are flags too.
    isValid = key === "uniqueItems" && typeof value === "boolean";
  }
  return isValid ? value : undefined;
}

function cleanKeyword(key: string, value: unknown, depth: number): unknown {
  const clean = (schema: unknown): unknown => (typeof schema === "boolean" ? schema : cleanSchema(schema, depth + 1));
  if (HOLDS_SCHEMA.test(key)) return clean(value);
  if (HOLDS_SCHEMAS.test(key)) return Array.isArray(value) && value.length > 0 ? value.map(clean) : undefined;
  if (!HOLDS_NAMED_SCHEMAS.test(key)) return cleanData(key, value);
  if (!isRecord(value)) return undefined;
  const named: Fields = {};
  for (const name of Object.keys(value)) {
    if (name !== "__proto__" && (key !== "patternProperties" || isPattern(name))) named[name] = clean(value[name]);
  }
  return named;
}

/** A copy with only the keywords that are known and valid. */
export function cleanSchema(schema: unknown, depth = 0): Fields {
  const result: Fields = {};
  if (!isRecord(schema) || depth > MAX_DEPTH) return result;
  for (const given of Object.keys(schema)) {
    // Older drafts write a tuple so.
    const key = given === "items" && Array.isArray(schema.items) ? "prefixItems" : given;
    const value = cleanKeyword(key, schema[given], depth);
    if (value !== undefined) result[key] = value;
  }
  // OpenAI insists on it.
  if (result.items === undefined && String(result.type).includes("array")) result.items = {};
  return result;
}

/** What a reference within `root` leads to. */
export function targetOf(root: Fields, reference: string): unknown {
  let place: unknown = /^#(\/|$)/.test(reference) ? root : undefined;
  for (const step of reference.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    if (Array.isArray(place)) place = /^\d+$/.test(key) ? (place as unknown[]).at(Number(key)) : undefined;
    else place = isRecord(place) && Object.hasOwn(place, key) ? place[key] : undefined;
  }
  return place;
}

function schemasIn(schema: Fields): unknown[] {
  const inner: unknown[] = [];
  for (const key of Object.keys(schema)) {
    const value = schema[key];
    if (HOLDS_SCHEMA.test(key)) inner.push(value);
    else if (HOLDS_SCHEMAS.test(key)) inner.push(...(value as unknown[]));
    else if (HOLDS_NAMED_SCHEMAS.test(key)) inner.push(...Object.values(value as Fields));
  }
  return inner;
}

/** `root` was rearranged from `whole`. What a reference no longer reaches moves to $defs, and one to nothing goes. */
export function mendReferences(root: Fields, whole: Fields): void {
  const moved: Fields = {};
  const movedNames = new Map<unknown, string>();
  const areSchemas = new Map<unknown, boolean>();
  const seen = new Set<unknown>();
  const waiting = schemasIn(root);
  while (waiting.length > 0) {
    const schema = waiting.pop();
    if (!isRecord(schema) || seen.has(schema)) continue;
    seen.add(schema);
    waiting.push(...schemasIn(schema));
    const { $ref } = schema;
    if (typeof $ref !== "string" || $ref === "#") continue;
    const target = targetOf(whole, $ref);
    // A reference may also lead to a default, or to a table of schemas.
    const isSchema =
      areSchemas.get(target) ?? (isRecord(target) && JSON.stringify(cleanSchema(target)) === JSON.stringify(target));
    areSchemas.set(target, isSchema);
    if (!isSchema) delete schema.$ref;
    else if (targetOf(root, $ref) !== target) {
      const name = movedNames.get(target) ?? `moved_${movedNames.size}`;
      movedNames.set(target, name);
      moved[name] = target;
      schema.$ref = `#/$defs/${name}`;
      waiting.push(target);
    }
  }
  if (movedNames.size > 0) root.$defs = { ...(isRecord(root.$defs) ? root.$defs : {}), ...moved };
}

// Schemas that others wrote: those of MCP tools and of the user's own tools.

import type { JsonSchema, Schema } from "./schema.ts";
import { isRecord } from "./validate.ts";

type Fields = Record<string, unknown>;

/** References may run in a circle. */
const MAX_BRANCHES = 256;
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
    // In draft 4 the exclusive bounds are flags, which a service refuses.
    else if (key.startsWith("exclusive") && typeof schema[key] === "boolean") continue;
    else if (HOLDS_DATA.test(key)) result[key] = schema[key];
  }
  return result;
}

function namesIn(list: unknown): string[] {
  return Array.isArray(list) ? list.map((name: unknown): string => String(name)) : [];
}

/** Makes one object schema of a root that is spread over references and branches. */
class Flattener {
  readonly properties: Fields = {};
  /** In words, what the branches ask for that one object schema cannot say. */
  choices = "";
  private budget = MAX_BRANCHES;

  constructor(private readonly root: Fields) {}

  /** Takes in a schema's properties, and gives those that it requires whichever branch is taken. */
  add(schema: unknown): string[] {
    if (!isRecord(schema) || this.budget-- <= 0) return [];
    const { properties, $ref } = schema;
    if (isRecord(properties)) for (const name of Object.keys(properties)) this.addProperty(name, properties[name]);
    const required = namesIn(schema.required).concat(typeof $ref === "string" ? this.add(this.target($ref)) : []);
    for (const key of ["allOf", "anyOf", "oneOf"]) {
      const branches = schema[key];
      if (!Array.isArray(branches) || branches.length === 0) continue;
      const lists = branches.map((branch: unknown): string[] => this.add(branch));
      const isShared = (name: string): boolean => key === "allOf" || lists.every((list) => list.includes(name));
      const names = lists.flat();
      required.push(...names.filter(isShared));
      if (!names.every(isShared)) this.choices += ` Give ${lists.map((list) => `{${list.join(", ")}}`).join(" or ")}.`;
    }
    return [...new Set(required)];
  }

  private target(reference: string): unknown {
    let place: unknown = reference.startsWith("#/") ? this.root : undefined;
    for (const key of reference.split("/").slice(1)) place = isRecord(place) ? place[key] : undefined;
    return place;
  }

  private addProperty(name: string, schema: unknown): void {
    const known = Object.hasOwn(this.properties, name) ? this.properties[name] : schema;
    this.properties[name] = JSON.stringify(known) === JSON.stringify(schema) ? known : { anyOf: [known, schema] };
  }
}

/** A service refuses the whole request over one keyword outside JSON Schema, or one root that is not a plain object. */
export function foreignSchema(schema: unknown): Schema<unknown> {
  const root = cleaned(isRecord(schema) ? schema : {}, false) as Fields;
  const flattener = new Flattener(root);
  const required = flattener.add(root);
  root.type = "object";
  root.properties = flattener.properties;
  if (required.length > 0) root.required = required;
  if (flattener.choices !== "") root.description = `${root.description ?? ""}${flattener.choices}`.trim();
  for (const key of ["$ref", "anyOf", "oneOf", "allOf", "not", "enum"]) delete root[key];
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

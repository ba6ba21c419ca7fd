// Schemas that others wrote: those of MCP tools and of the user's own tools.

import { cleanSchema, mendReferences, targetOf } from "./cleaning.ts";
import type { JsonSchema, Schema } from "./schema.ts";
import { isRecord } from "./validate.ts";

type Fields = Record<string, unknown>;

/** References may run in a circle. */
const MAX_BRANCHES = 256;
const MAX_NAME_LENGTH = 64;

export interface ForeignSchema extends Schema<unknown> {
  /** The owner's key for each that the model is given in its place. */
  readonly ownKeys: Map<string, string>;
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
    const required = namesIn(schema.required).concat(
      typeof $ref === "string" ? this.add(targetOf(this.root, $ref)) : [],
    );
    for (const key of ["allOf", "anyOf", "oneOf"]) {
      const branches = schema[key];
      if (!Array.isArray(branches) || branches.length === 0) continue;
      const lists = branches.map((branch: unknown): string[] => this.add(branch));
      const sets = lists.map((list) => new Set(list));
      const isShared = (name: string): boolean => key === "allOf" || sets.every((set) => set.has(name));
      const names = lists.flat();
      required.push(...names.filter(isShared));
      if (!names.every(isShared)) this.choices += ` Give ${lists.map((list) => `{${list.join(", ")}}`).join(" or ")}.`;
    }
    return [...new Set(required)];
  }

  private addProperty(name: string, schema: unknown): void {
    const known = Object.hasOwn(this.properties, name) ? this.properties[name] : schema;
    this.properties[name] = JSON.stringify(known) === JSON.stringify(schema) ? known : { anyOf: [known, schema] };
  }
}

/** Gives each name a different one that `makeSafe` leaves alone. Those that are safe already have the first claim. */
export function distinctNames(names: readonly string[], makeSafe: (name: string) => string): string[] {
  const taken = new Set<string>();
  const keeps = names.map((name) => makeSafe(name) === name && !taken.has(name) && taken.add(name).size > 0);
  // All keys of one length in another script have the same safe form.
  const counts = new Map<string, number>();
  return names.map((name, i) => {
    if (keeps[i]) return name;
    const safe = makeSafe(name);
    let candidate = safe;
    for (let count = counts.get(safe) ?? 2; taken.has(candidate); count++) {
      counts.set(safe, count + 1);
      candidate = `${safe.slice(0, MAX_NAME_LENGTH - 1 - String(count).length)}_${count}`;
    }
    taken.add(candidate);
    return candidate;
  });
}

function safeKey(key: string): string {
  return key.replace(/[^\w.-]/g, "_").slice(0, MAX_NAME_LENGTH) || "_";
}

/** A service refuses the whole request over one root that is not a plain object, or one odd key in a root. */
export function foreignSchema(schema: unknown): ForeignSchema {
  const whole = cleanSchema(schema);
  const flattener = new Flattener(whole);
  const required = flattener.add(whole);
  const keys = Object.keys(flattener.properties);
  const safeKeys = distinctNames(keys, safeKey);
  const properties: Fields = {};
  const ownKeys = new Map<string, string>();
  const givenKeys = new Map<string, string>();
  keys.forEach((key, i) => {
    givenKeys.set(key, safeKeys[i]);
    properties[safeKeys[i]] = flattener.properties[key];
    if (safeKeys[i] !== key) ownKeys.set(safeKeys[i], key);
  });
  const root: Fields = { ...whole };
  root.type = "object";
  root.properties = properties;
  if (required.length > 0) root.required = required.map((key) => givenKeys.get(key) ?? key);
  const renamings = [...ownKeys].map(([safe, own]) => ` Write ${safe} for ${own}.`).join("");
  const remarks = flattener.choices + renamings;
  if (remarks !== "") root.description = `${root.description ?? ""}${remarks}`.trim();
  for (const key of ["$ref", "anyOf", "oneOf", "allOf", "not", "enum", "const"]) delete root[key];
  mendReferences(root, whole);
  return { json: root as JsonSchema, optional: false, ownKeys };
}

/** For an object that other programs may add keys to. */
export function withAnyOtherKeys<T>(schema: Schema<T>): Schema<T>;
export function withAnyOtherKeys({ json }: Schema<unknown>): Schema<unknown> {
  return { json: { type: "object", properties: json.properties, required: json.required }, optional: false };
}

/** Makes a name that every provider accepts for a tool. */
export function toolName(name: string): string {
  const safe = name.replace(/[^\w-]/g, "_");
  if (safe.length <= MAX_NAME_LENGTH) return safe;
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) % 1_000_003;
  return `${safe.slice(0, 56)}_${hash}`;
}

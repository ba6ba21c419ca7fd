// Checks values against a JSON Schema that someone else wrote, from draft 6 to 2020-12. The schema itself is checked
// first, and one that asks for what is not implemented is refused, so that no value passes for want of a check.

import { childPath, isRecord, type Mismatch } from "./validate.ts";

type Fields = Record<string, unknown>;

/** An `enum`, made ready for all the values that it will check. */
interface Choices {
  texts: Set<string>;
  problem: string;
}

/** References may run in a circle, or branch at every level. */
const MAX_DEPTH = 200;
const MAX_STEPS = 2_000_000;
const TYPES = ["null", "boolean", "object", "array", "number", "integer", "string"];
const UNSUPPORTED = /^(unevaluated(Items|Properties)|\$(dynamic|recursive)Ref)$/;
const HOLDS_NUMBER = /^((min|max)(imum|Length|Items|Properties|Contains)|exclusiveM(in|ax)imum|multipleOf)$/;
const HOLDS_SCHEMA = /^(items|additional(Items|Properties)|contains|propertyNames|not|if|then|else)$/;
const HOLDS_LIST = /^(prefixItems|allOf|anyOf|oneOf)$/;
const HOLDS_MAP = /^(properties|patternProperties|dependencies|dependent(Required|Schemas))$/;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

function memberOf(value: unknown, key: string): unknown {
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name: unknown): boolean => typeof name === "string");
}

/** The same text for equal values, whatever the order of their keys. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((each: unknown): string => canonical(each)).join(",")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

function matches(pattern: unknown, text: string): boolean {
  return new RegExp(String(pattern), "u").test(text);
}

/** `min` and `max` are a schema's values, if it has them. */
function rangeProblem(amount: number, min: unknown, max: unknown, verb: string, unit: string): string | undefined {
  if (typeof min === "number" && amount < min) return `must ${verb} at least ${min}${unit}`;
  return typeof max === "number" && amount > max ? `must ${verb} at most ${max}${unit}` : undefined;
}

function numberProblem(schema: Fields, value: number): string | undefined {
  const { exclusiveMinimum: above, exclusiveMaximum: below, multipleOf: step } = schema;
  if (typeof above === "number" && value <= above) return `must be more than ${above}`;
  if (typeof below === "number" && value >= below) return `must be less than ${below}`;
  // 0.07 is a multiple of 0.01, though their doubles do not divide evenly.
  if (typeof step === "number" && !Number.isInteger(Number((value / step).toPrecision(15))))
    return `must be a multiple of ${step}`;
  return rangeProblem(value, schema.minimum, schema.maximum, "be", "");
}

/** What is wrong with a value, without a look at its parts. */
function ownProblem(schema: Fields, value: unknown, choices: Choices | undefined): string | undefined {
  const { type, pattern } = schema;
  const types = typeof type === "string" ? [type] : listOf(type);
  if (type !== undefined && !types.some((each) => hasType(value, each))) return `must be of type ${types.join(" or ")}`;
  if (schema.const !== undefined && canonical(schema.const) !== canonical(value))
    return `must be ${canonical(schema.const)}`;
  if (choices?.texts.has(canonical(value)) === false) return choices.problem;
  if (typeof value === "number") return numberProblem(schema, value);
  if (typeof value === "string") {
    if (pattern !== undefined && !matches(pattern, value)) return `must match ${pattern}`;
    return rangeProblem([...value].length, schema.minLength, schema.maxLength, "have", " characters");
  }
  if (Array.isArray(value)) {
    const isRepeated = schema.uniqueItems === true && new Set(listOf(value).map(canonical)).size < value.length;
    if (isRepeated) return "must not repeat an item";
    return rangeProblem(value.length, schema.minItems, schema.maxItems, "have", " items");
  }
  if (!isRecord(value)) return undefined;
  return rangeProblem(Object.keys(value).length, schema.minProperties, schema.maxProperties, "have", " properties");
}

export class ForeignValidator {
  private readonly checkedReferences = new Set<string>();
  private readonly enums = new Map<unknown, Choices>();
  private steps = 0;

  /** Throws if the schema is malformed or cannot be checked. */
  constructor(private readonly root: unknown) {
    this.checkSchema(root, "", 0);
  }

  /** Throws if the check would take too long. */
  findMismatch(value: unknown): Mismatch | undefined {
    this.steps = 0;
    return this.check(this.root, value, "", 0);
  }

  private target(reference: string): unknown {
    let place: unknown = /^#(\/|$)/.test(reference) ? this.root : undefined;
    for (const step of decodeURIComponent(reference).split("/").slice(1)) {
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      place = Array.isArray(place) ? listOf(place).at(Number(key)) : memberOf(place, key);
    }
    if (place === undefined) throw new Error(`$ref "${reference}" must point into the schema, as #/$defs/NAME does`);
    return place;
  }

  private checkSchema(schema: unknown, path: string, depth: number): void {
    if (typeof schema === "boolean") return;
    if (!isRecord(schema)) throw new Error(`${path || "it"} must be an object`);
    if (depth > MAX_DEPTH) throw new Error(`it is more than ${MAX_DEPTH} levels deep`);
    for (const key of Object.keys(schema)) {
      const place = childPath(path, key);
      // An inner $id would change what references mean.
      if (UNSUPPORTED.test(key) || (key === "$id" && path !== "")) throw new Error(`${place} is not supported`);
      if (!this.isWellFormed(key, schema[key], place, depth + 1)) throw new Error(`${place} has a wrong value`);
    }
  }

  private isWellFormed(key: string, value: unknown, path: string, depth: number): boolean {
    if (HOLDS_NUMBER.test(key)) return typeof value === "number" && (key !== "multipleOf" || value > 0);
    if (key === "type")
      return (Array.isArray(value) ? listOf(value) : [value]).every((each) => TYPES.includes(`${each}`));
    if (key === "required") return isNames(value);
    if (key === "enum") {
      const texts = new Set(listOf(value).map(canonical));
      this.enums.set(value, { texts, problem: `must be one of ${canonical(value)}` });
      return Array.isArray(value);
    }
    if (key === "uniqueItems") return typeof value === "boolean";
    if (key === "pattern" || key === "$ref") {
      if (typeof value !== "string") return false;
      if (key === "pattern") matches(value, "");
      else if (!this.checkedReferences.has(value)) {
        this.checkedReferences.add(value);
        this.checkSchema(this.target(value), value.slice(2), depth);
      }
    } else if (HOLDS_LIST.test(key) || (key === "items" && Array.isArray(value))) {
      for (const each of listOf(value)) this.checkSchema(each, `${path}[]`, depth);
      return Array.isArray(value);
    } else if (HOLDS_MAP.test(key)) {
      const members = fieldsOf(value);
      for (const name of Object.keys(members)) {
        if (key === "patternProperties") matches(name, "");
        if (!key.startsWith("dependen") || !isNames(members[name]))
          this.checkSchema(members[name], childPath(path, name), depth);
      }
      return isRecord(value);
    } else if (HOLDS_SCHEMA.test(key)) this.checkSchema(value, path, depth);
    return true;
  }

  private check(schema: unknown, value: unknown, path: string, depth: number): Mismatch | undefined {
    if (!isRecord(schema)) return schema === false ? { path, problem: "is not allowed" } : undefined;
    if (depth > MAX_DEPTH || ++this.steps > MAX_STEPS) throw new Error("it is too deep or too large to check");
    const problem = ownProblem(schema, value, this.enums.get(schema.enum));
    if (problem !== undefined) return { path, problem };
    return (
      (Array.isArray(value) ? this.checkItems(schema, value, path, depth + 1) : undefined) ??
      (isRecord(value) ? this.checkMembers(schema, value, path, depth + 1) : undefined) ??
      this.checkBranches(schema, value, path, depth + 1)
    );
  }

  private checkItems(schema: Fields, items: unknown[], path: string, depth: number): Mismatch | undefined {
    const isOldTuple = Array.isArray(schema.items);
    const first = listOf(isOldTuple ? schema.items : schema.prefixItems);
    const rest = isOldTuple ? schema.additionalItems : schema.items;
    for (let i = 0; i < items.length; i++) {
      const mismatch = this.check(i < first.length ? first[i] : rest, items[i], `${path}[${i}]`, depth);
      if (mismatch) return mismatch;
    }
    if (schema.contains === undefined) return undefined;
    const count = items.filter((item) => !this.check(schema.contains, item, path, depth)).length;
    const problem = rangeProblem(count, schema.minContains ?? 1, schema.maxContains, "have", ' that fit "contains"');
    return problem === undefined ? undefined : { path, problem };
  }

  private checkMembers(schema: Fields, value: Fields, path: string, depth: number): Mismatch | undefined {
    const missing = listOf(schema.required).find((key) => !Object.hasOwn(value, `${key}`));
    if (missing !== undefined) return { path: childPath(path, `${missing}`), problem: "is required" };
    const properties = fieldsOf(schema.properties);
    const patterns = fieldsOf(schema.patternProperties);
    for (const key of Object.keys(value)) {
      const place = childPath(path, key);
      const fitting = Object.keys(patterns).filter((pattern) => matches(pattern, key));
      const schemas = fitting.map((pattern): unknown => patterns[pattern]);
      if (Object.hasOwn(properties, key)) schemas.push(properties[key]);
      if (schemas.length === 0) schemas.push(schema.additionalProperties);
      let mismatch = this.check(schema.propertyNames, key, `the name of ${place}`, depth);
      for (const each of schemas) mismatch ??= this.check(each, value[key], place, depth);
      for (const keyword of ["dependencies", "dependentRequired", "dependentSchemas"]) {
        const needed = memberOf(schema[keyword], key);
        mismatch ??= this.check(Array.isArray(needed) ? { required: needed } : needed, value, path, depth);
      }
      if (mismatch) return mismatch;
    }
    return undefined;
  }

  private checkBranches(schema: Fields, value: unknown, path: string, depth: number): Mismatch | undefined {
    const against = (branch: unknown): Mismatch | undefined => this.check(branch, value, path, depth);
    let mismatch = typeof schema.$ref === "string" ? against(this.target(schema.$ref)) : undefined;
    for (const branch of listOf(schema.allOf)) mismatch ??= against(branch);
    if (schema.if !== undefined) mismatch ??= against(against(schema.if) ? schema.else : schema.then);
    if (mismatch) return mismatch;
    if (schema.not !== undefined && !against(schema.not)) return { path, problem: 'must not fit the schema of "not"' };
    if (schema.anyOf !== undefined && listOf(schema.anyOf).every((branch) => against(branch) !== undefined))
      return { path, problem: 'must fit a choice of "anyOf"' };
    if (schema.oneOf !== undefined && listOf(schema.oneOf).filter((branch) => !against(branch)).length !== 1)
      return { path, problem: 'must fit exactly one choice of "oneOf"' };
    return undefined;
  }
}

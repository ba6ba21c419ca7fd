// A schema is plain JSON Schema that also carries the TypeScript type it describes, so one declaration gives a tool
// its input type, its validation and the definition that the model reads.

export interface JsonSchema {
  type?: "string" | "integer" | "number" | "boolean" | "array" | "object";
  description?: string;
  enum?: readonly string[];
  minimum?: number;
  maximum?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | false;
}

export interface Schema<T> {
  readonly json: JsonSchema;
  readonly optional: boolean;
  /** Never set: it only carries the type. */
  readonly value?: T;
}

export type Infer<S> = S extends Schema<infer T> ? T : never;

type Shape = Record<string, Schema<unknown>>;
type OptionalKeys<S extends Shape> = { [K in keyof S]: S[K] extends { optional: true } ? K : never }[keyof S];
type ObjectOf<S extends Shape> = { [K in Exclude<keyof S, OptionalKeys<S>>]: Infer<S[K]> } & {
  [K in OptionalKeys<S>]?: Infer<S[K]>;
};

function wrap(json: JsonSchema): Schema<never> {
  return { json, optional: false };
}

export function string(description?: string): Schema<string> {
  return wrap({ type: "string", description });
}

export function boolean(description?: string): Schema<boolean> {
  return wrap({ type: "boolean", description });
}

export function integer(description?: string, minimum?: number, maximum?: number): Schema<number> {
  return wrap({ type: "integer", description, minimum, maximum });
}

export function number(description?: string, minimum?: number, maximum?: number): Schema<number> {
  return wrap({ type: "number", description, minimum, maximum });
}

export function oneOf<const T extends string>(values: readonly T[], description?: string): Schema<T>;
export function oneOf(values: readonly string[], description?: string): Schema<string> {
  return wrap({ type: "string", description, enum: values });
}

export function array<T>(items: Schema<T>, description?: string): Schema<T[]>;
export function array(items: Schema<unknown>, description?: string): Schema<unknown> {
  return wrap({ type: "array", description, items: items.json });
}

/** An object with any keys, whose values are all alike. */
export function record<T>(values: Schema<T>, description?: string): Schema<Record<string, T>>;
export function record(values: Schema<unknown>, description?: string): Schema<unknown> {
  return wrap({ type: "object", description, additionalProperties: values.json });
}

/** An object with exactly these keys. */
export function object<S extends Shape>(shape: S, description?: string): Schema<ObjectOf<S>>;
export function object(shape: Shape, description?: string): Schema<unknown> {
  const properties: Record<string, JsonSchema> = {};
  const required: string[] = [];
  for (const key of Object.keys(shape)) {
    properties[key] = shape[key].json;
    if (!shape[key].optional) required.push(key);
  }
  return wrap({ type: "object", description, properties, required, additionalProperties: false });
}

export function optional<T>(schema: Schema<T>): Schema<T> & { optional: true };
export function optional(schema: Schema<unknown>): Schema<unknown> {
  return { json: schema.json, optional: true };
}

/** Any JSON value. */
export function anything(): Schema<unknown> {
  return wrap({});
}

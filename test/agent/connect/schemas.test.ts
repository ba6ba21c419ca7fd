import { AjvJsonSchemaValidator } from "@modelcontextprotocol/server/validators/ajv";
import { expect, test } from "vitest";
import { distinctNames, foreignSchema, toolName } from "../../../agent-src/schema/foreign.ts";
import { renameMembers } from "../../../agent-src/text/json.ts";

const accepts = (schema, value) => new AjvJsonSchemaValidator().getValidator(foreignSchema(schema).json)(value).valid;

test("keywords that are not valid go, and the rest stay", () => {
  const properties = {
    a: { type: "int", required: true, minimum: "1", maximum: 3, description: null, enum: [], pattern: "(?P<n>a)" },
    b: "string",
    c: { type: "array", items: [{ type: "string" }], minItems: -1, anyOf: [] },
    d: { $ref: "https://elsewhere.test/d.json" },
    e: { $ref: "#/$defs/absent", type: ["string", "null", "null"] },
  };
  expect(foreignSchema({ properties, required: ["a", "a", 1] }).json).toEqual({
    type: "object",
    required: ["a"],
    properties: {
      a: { maximum: 3 },
      b: {},
      c: { type: "array", prefixItems: [{ type: "string" }], items: {} },
      d: {},
      e: { type: ["string", "null"] },
    },
  });
});

test("a default that is nested too deep goes", () => {
  const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
  const { json } = foreignSchema({ properties: { a: { default: nested(32) }, b: { default: nested(33) } } });
  expect(json.properties).toEqual({ a: { default: nested(32) }, b: {} });
});

test("references into a merged branch or to a renamed key still lead there", () => {
  const schema = {
    properties: { "a b": { type: "integer" }, same: { $ref: "#/properties/a b" } },
    anyOf: [{ properties: { x: { type: "string" } } }, { properties: { y: { $ref: "#/anyOf/0/properties/x" } } }],
  };
  const values = [{ same: 1, y: "" }, { same: "" }, { y: 1 }];
  expect(values.map((value) => accepts(schema, value))).toEqual([true, false, false]);
});

test("refused keys get free names, and only a call's own members get theirs back", () => {
  const long = "k".repeat(70);
  const keys = ["$top", "_top", "ids[]", "", long, `${long}x`];
  const { json, ownKeys } = foreignSchema({
    properties: Object.fromEntries(keys.map((key) => [key, {}])),
    required: keys,
  });
  const safe = ["_top_2", "_top", "ids__", "_", "k".repeat(64), `${"k".repeat(62)}_2`];
  expect([Object.keys(json.properties), json.required]).toEqual([safe, safe]);
  expect(renameMembers('{"_top_2":1.0,"_top":{"ids__":["_","_"]},"ids__":"_"}', ownKeys)).toBe(
    '{"$top":1.0,"_top":{"ids__":["_","_"]},"ids[]":"_"}',
  );
  expect(renameMembers("{}", ownKeys)).toBe("{}");
});

test("a name that needs no change keeps it", () => {
  expect(distinctNames(["a.b", "a_b", "a_b", "a_b_2"], toolName)).toEqual(["a_b_3", "a_b", "a_b_4", "a_b_2"]);
});

import Ajv from "ajv";

const validate = new Ajv({ allErrors: true }).compile({
  type: "object",
  properties: { a: { type: "integer" } },
  required: ["b"],
});
console.log(validate({ a: 1, b: 1 }), validate({ a: "x" }), validate.errors);

import Joi from "joi";

const schema = Joi.object({ name: Joi.string().min(2).required(), age: Joi.number().integer().default(1) });
console.log(
  schema.validate({ name: "Ada" }),
  schema.validate({ name: "A", age: 1.5 }, { abortEarly: false }).error.message,
);

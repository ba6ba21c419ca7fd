import validator from "validator";

console.log(
  validator.isEmail("a@example.com"),
  validator.isURL("http://example"),
  validator.isIP("::1", 6),
  validator.escape("<a>"),
  validator.normalizeEmail("A.B@Example.com"),
);

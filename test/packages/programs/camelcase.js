import camelCase from "camelcase";

console.log(
  camelCase("foo-bar_baz"),
  camelCase("XMLHttp request", { pascalCase: true }),
  camelCase(["розовый", "пушистый"]),
);

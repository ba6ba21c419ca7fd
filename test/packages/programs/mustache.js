import Mustache from "mustache";

console.log(
  Mustache.render(
    "{{#items}}{{> item}}{{/items}}{{^none}}{{{raw}}}{{/none}}",
    { items: [{ name: "a&b" }, { name: () => "c" }], raw: "<hr>" },
    { item: "[{{name}}]" },
  ),
);

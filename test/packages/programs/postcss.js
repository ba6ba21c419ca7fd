import postcss from "postcss";

const plugin = {
  postcssPlugin: "prefix",
  Declaration: {
    color: (declaration) => {
      declaration.value = declaration.value.toUpperCase();
    },
  },
  Once: (root) =>
    root.walkRules((rule) => {
      rule.selector = `.app ${rule.selector}`;
    }),
};
console.log(
  (
    await postcss([plugin]).process("a { color: red; /* note */ }\n@media print { b { margin: 0 !important } }", {
      from: undefined,
    })
  ).css,
);

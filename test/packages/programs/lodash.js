import _ from "lodash";

const people = [
  { name: "b", age: 30 },
  { name: "a", age: 20 },
  { name: "c", age: 30 },
];
console.log(_.groupBy(people, "age"), _(people).sortBy("name").map("age").uniq().value(), _.camelCase("Foo bar-baz"));
console.log(
  _.isEqual(_.cloneDeep(people), people),
  _.merge({ a: { b: 1 } }, { a: { c: 2 } }),
  _.get(people, "[1].name"),
);

import { camelCase, chunk, cloneDeep, get, groupBy, isEqual, merge, sortBy, uniq } from "lodash-es";

const people = [
  { name: "b", age: 30 },
  { name: "a", age: 20 },
  { name: "c", age: 30 },
];
console.log(groupBy(people, "age"), sortBy(people, ["name"]), chunk(uniq([1, 2, 2, 3]), 2), camelCase("Foo bar-baz"));
console.log(isEqual(cloneDeep(people), people), merge({ a: { b: 1 } }, { a: { c: 2 } }), get(people, "[1].name"));

import _ from "underscore";

const people = [
  { name: "b", age: 30 },
  { name: "a", age: 20 },
  { name: "c", age: 30 },
];
console.log(
  _.groupBy(people, "age"),
  _.chain(people).sortBy("name").pluck("age").uniq().value(),
  _.isEqual(people, people.map(_.clone)),
);

function greet(this: { name: string }, a: string, b: string) {
  return a + this.name + b;
}
const who = { name: "N" };
console.log(
  greet.call(who, "<", ">"),
  greet.apply(who, ["[", "]"]),
  greet.bind(who)("(", ")"),
  greet.bind(who, "{")("}"),
);

interface Named {
  name: string;
  greet(): string;
}
class Person implements Named {
  age = 3;
  name = "P";
  greet() {
    return "hi";
  }
}
class Robot {
  get name() {
    return "R";
  }
  greet = () => "beep";
}
const all: Named[] = [new Person(), new Robot(), { greet: () => "yo", name: "O" }];
for (const n of all) console.log(n.name, n.greet());

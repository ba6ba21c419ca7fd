class Cat {
  speak() {
    return "meow";
  }
}
class Dog {
  constructor(public name = "Rex") {}
  speak() {
    return "woof";
  }
}
const kinds: Record<string, new () => { speak(): string }> = { cat: Cat, dog: Dog };
for (const Kind of Object.values(kinds))
  console.log(Kind.name, new Kind().speak(), new Dog() instanceof Kind, typeof Kind);

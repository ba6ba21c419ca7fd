class Scores extends Array<number> {
  constructor(...scores: number[]) {
    super(...scores);
  }
}
class Names extends Array<string> {}
console.log(new Scores(1, 2, 3), new Scores(2), new Scores(), new Names("a"), new Names("a", "b"), new Names(1).length);

const make = (kind: new (...items: string[]) => string[]) => new kind("x", "y");
const call = (kind: (length: number) => unknown[]) => kind(2);
console.log(make(Array), make(Names), call(Array));

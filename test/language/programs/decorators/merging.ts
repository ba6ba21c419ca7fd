namespace Shapes {
  const hidden = "first";
  export let made = 0;
  export const reveal = () => `${hidden} ${later()}`;
  export namespace Flat {
    export const sides = 4;
  }
}
namespace Shapes {
  const hidden = "second";
  export function later(): string {
    return `${hidden} ${++made} ${Flat.corners}`;
  }
}
namespace Shapes.Flat {
  export const corners = sides + made;
}
namespace Shapes.Flat.Deep {
  export class Square {
    size = corners * sides;
  }
}
console.log(Shapes.reveal(), Shapes.made, new Shapes.Flat.Deep.Square(), Object.keys(Shapes).sort());

class List {
  first = new List.Node(List.LIMIT);
}
namespace List {
  export const LIMIT = 3;
  export let count = 0;
  export class Node {
    constructor(readonly value: number) {
      count++;
    }
  }
  export namespace Options {
    export const { a, b } = { a: 1, b: 2 };
  }
}
class Queue extends List {}
List.count += 10;
console.log(new List(), List.count, Queue.LIMIT, List.Options.b, Object.keys(List));

function greet(name: string): string {
  return greet.prefix + name;
}
namespace greet {
  export const prefix = "hello ";
  export function all(names: string[]) {
    return names.map(greet);
  }
}
console.log(greet.all(["a", "b"]));

enum Color {
  Red,
  Green = "four".length,
  Mixed = Green | 1,
  Named = "name",
}
enum Color {
  Blue = 8,
  White = Blue + Mixed,
}
namespace Color {
  export function parse(name: string) {
    return Color[name as "Red"];
  }
}
console.log(Color, Color.White, Color[5], Color.parse("Green"));

function tally(): number {
  return ++tally.count;
}
namespace tally {
  export let count = 0;
  export let unset: string | undefined;
  export var { first } = { first: 1 };
  export const reset = () => {
    count = first = 0;
  };
}
tally();
console.log(tally, Object.getOwnPropertyDescriptor(tally, "count"), tally.reset(), tally.count, tally.first);

namespace Names {
  export const arrow = () => {};
  export function declared(): void {}
  export let later: number;
}
console.log(Names.arrow.name, Names.declared.name, Object.keys(Names), Names.later);
Names.later = 1;
console.log(Object.keys(Names), Names.later);

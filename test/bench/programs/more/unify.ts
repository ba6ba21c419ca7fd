// Discriminated unions and exceptions: unification of random type terms, with an occurs check.

type Type =
  | { tag: "variable"; id: number }
  | { tag: "primitive"; name: string }
  | { tag: "list"; element: Type }
  | { tag: "function"; from: Type; to: Type }
  | { tag: "tuple"; members: Type[] };

type Bindings = Map<number, Type>;

class MismatchError extends Error {}

class InfiniteTypeError extends Error {
  constructor(readonly id: number) {
    super(`t${id} occurs in its own definition`);
  }
}

const PRIMITIVES = ["int", "bool", "text"];
const ROUNDS = 18000;

let seed = 4451;
function draw(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function randomType(depth: number): Type {
  if (depth === 0) return { tag: "primitive", name: PRIMITIVES[draw(3)] };
  const roll = draw(5);
  if (roll === 0) return { tag: "list", element: randomType(depth - 1) };
  if (roll < 4) return { tag: "function", from: randomType(depth - 1), to: randomType(depth - 1) };
  return { tag: "tuple", members: [randomType(depth - 1), randomType(0), randomType(depth - 1)] };
}

/** Copies a type, hiding some of its parts behind variables. */
function obscure(type: Type): Type {
  if (draw(9) === 0) return { tag: "variable", id: draw(40) };
  switch (type.tag) {
    case "list":
      return { tag: "list", element: obscure(type.element) };
    case "function":
      return { tag: "function", from: obscure(type.from), to: obscure(type.to) };
    case "tuple":
      return { tag: "tuple", members: type.members.map(obscure) };
    default:
      return type;
  }
}

function resolve(type: Type, bindings: Bindings): Type {
  if (type.tag !== "variable") return type;
  const bound = bindings.get(type.id);
  return bound === undefined ? type : resolve(bound, bindings);
}

/** Counts the nodes of a type, and throws if the forbidden variable is among them. */
function weigh(term: Type, bindings: Bindings, forbidden: number): number {
  const type = resolve(term, bindings);
  switch (type.tag) {
    case "variable":
      if (type.id === forbidden) throw new InfiniteTypeError(forbidden);
      return 1;
    case "primitive":
      return 1;
    case "list":
      return 1 + weigh(type.element, bindings, forbidden);
    case "function":
      return 1 + weigh(type.from, bindings, forbidden) + weigh(type.to, bindings, forbidden);
    case "tuple":
      return type.members.reduce((sum, member) => sum + weigh(member, bindings, forbidden), 1);
  }
}

function unify(left: Type, right: Type, bindings: Bindings): void {
  const a = resolve(left, bindings);
  const b = resolve(right, bindings);
  if (a.tag === "variable") {
    if (b.tag === "variable" && b.id === a.id) return;
    weigh(b, bindings, a.id);
    bindings.set(a.id, b);
  } else if (b.tag === "variable") {
    unify(b, a, bindings);
  } else if (a.tag === "list" && b.tag === "list") {
    unify(a.element, b.element, bindings);
  } else if (a.tag === "function" && b.tag === "function") {
    unify(a.from, b.from, bindings);
    unify(a.to, b.to, bindings);
  } else if (a.tag === "tuple" && b.tag === "tuple") {
    for (let i = 0; i < a.members.length; i++) unify(a.members[i], b.members[i], bindings);
  } else if (a.tag !== "primitive" || b.tag !== "primitive" || a.name !== b.name) {
    throw new MismatchError(`cannot unify ${a.tag} with ${b.tag}`);
  }
}

function main(): void {
  const tally = { solved: 0, mismatched: 0, infinite: 0 };
  let checksum = 0;
  for (let i = 0; i < ROUNDS; i++) {
    const original = randomType(5);
    const left = obscure(original);
    const bindings: Bindings = new Map();
    try {
      unify(left, obscure(original), bindings);
      checksum = (checksum * 31 + weigh(left, bindings, -1) + bindings.size) % 1000000007;
      tally.solved++;
    } catch (error) {
      if (error instanceof InfiniteTypeError) tally.infinite++;
      else if (error instanceof MismatchError) tally.mismatched++;
      else throw error;
      checksum = (checksum * 31 + error.message.length) % 1000000007;
    }
  }
  console.log(`solved ${tally.solved}, mismatched ${tally.mismatched}, infinite ${tally.infinite}`);
  console.log(`checksum ${checksum}`);
}

main();

const edges: [string, string, number][] = [
  ["a", "b", 1],
  ["b", "c", 2.5],
  ["a", "c", 4],
  ["c", "d", 1],
  ["e", "a", 1],
];
const distance = new Map(edges.flatMap(([from, to]) => [from, to]).map((name) => [name, name === "a" ? 0 : Infinity]));
for (let round = 0; round < distance.size; round++)
  for (const [from, to, cost] of edges) distance.set(to, Math.min(distance.get(to)!, distance.get(from)! + cost));
console.log(distance);

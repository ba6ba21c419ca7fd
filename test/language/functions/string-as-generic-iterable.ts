function count<T>(items: Iterable<T>): number {
  let total = 0;
  for (const _ of items) total++;
  return total;
}

function first<T>(items: ArrayLike<T>): T {
  return items[0];
}

console.log(count("a🙂b"), count([1, 2]), first("xyz"), first([7]));

function nest<T>(value: T, depth: number): unknown {
  return depth === 0 ? value : nest([value], depth - 1);
}
console.log(JSON.stringify([nest(1, 4), nest("s", 1)]));

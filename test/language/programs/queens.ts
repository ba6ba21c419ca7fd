function* place(n: number, rows: number[] = []): Generator<number[]> {
  if (rows.length === n) return yield rows;
  for (let c = 0; c < n; c++)
    if (rows.every((r, i) => r !== c && Math.abs(r - c) !== rows.length - i)) yield* place(n, [...rows, c]);
}
console.log([...place(4)]);

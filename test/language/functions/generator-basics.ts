function* count(n: number) {
  for (let i = 0; i < n; i++) yield i;
  return "end";
}
const g = count(2);
console.log(
  g.next(),
  g.next(),
  g.next(),
  g.next(),
  [...count(3)],
  Array.from(count(2), (n) => n / 2),
);

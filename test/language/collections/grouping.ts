const groups = new Map<number, string[]>();
for (const w of ["a", "bb", "c", "dd"]) {
  const g = groups.get(w.length);
  if (g) g.push(w);
  else groups.set(w.length, [w]);
}
console.log(groups, new Map(groups).get(1) === groups.get(1));

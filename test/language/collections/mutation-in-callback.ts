const a = [1, 2, 3, 4];
a.forEach((n, i) => {
  console.log(n);
  if (i === 0) a.splice(1, 1);
});
console.log(
  a.map((n) => {
    a.push(n);
    return n;
  }),
  a,
);

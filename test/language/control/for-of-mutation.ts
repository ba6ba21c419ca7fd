const list = [1, 2, 3];
for (const n of list) {
  if (n < 3) list.push(n * 10);
  console.log(n);
}
for (const n of list) {
  list.pop();
  console.log(n);
}

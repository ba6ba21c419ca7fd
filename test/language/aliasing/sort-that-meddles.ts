const list = [3, 1, 2, 5, 4];
list.sort((a, b) => {
  list.length = 0;
  return a - b;
});
console.log(list);

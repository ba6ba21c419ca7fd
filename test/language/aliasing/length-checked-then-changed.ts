function read(list: number[], i: number, meddle: () => void) {
  if (i < list.length) {
    meddle();
    return list[i] ?? -1;
  }
  return -2;
}
const list = [5, 6];
console.log(
  read(list, 1, () => {}),
  read(list, 1, () => {
    list.length = 0;
  }),
);

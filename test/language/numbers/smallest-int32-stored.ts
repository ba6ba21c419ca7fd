const list = [-2147483648, 0];
list[3] = 1;
const box: { n?: number } = {};
console.log(box.n);
box.n = 1 << 31;
console.log(list, list[0], box, 0 in list, 2 in list);

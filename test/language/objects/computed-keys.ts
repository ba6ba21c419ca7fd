let n = 0;
const key = () => `k${n++}`;
const short = 1;
console.log({ [key()]: n, [key()]: n, short, "with space": 2, 3: 3, [1 + 1]: 2 });

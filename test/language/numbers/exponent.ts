console.log(2 ** 10, 2 ** -1, (-8) ** (1 / 3), 1 ** Infinity, NaN ** 0, 0 ** -1, (-2) ** 3, 10 ** 308 * 10);
let x = 3;
x **= 4;
console.log(x, Math.pow(2, 0.5));

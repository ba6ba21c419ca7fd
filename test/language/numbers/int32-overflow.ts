let a = 2147483647;
a++;
console.log(a, a | 0, -a - 1, a * a);
let b = -2147483648;
b--;
console.log(b, b | 0, -(-2147483648), Math.abs(-2147483648));

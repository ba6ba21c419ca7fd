// Rounded quotients of whole numbers are worked out in integers.
const small = [-2147483648, -7, -6, -1, 0, 1, 6, 7, 2147483647];
const large = [-9007199254740991, -4294967297, -5, 0, 5, 4294967295, 4294967296, 9007199254740991];
for (const a of small) {
  for (const b of [1, 3, 2147483647])
    console.log(Math.floor(a / b), Math.trunc(a / b), (a / b) | 0, `${Math.trunc(a / b)}`);
}
for (const a of large) {
  for (const b of [1, 2, 10, 4294967296, 9007199254740991]) {
    console.log(Math.floor(a / b), Math.floor(Math.abs(a) / b), (a / b) >>> 0, `${Math.trunc(a / b)}`);
  }
}

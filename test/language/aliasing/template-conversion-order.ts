let n = 0;
const o = { toString: () => `${++n}` };
console.log(`${o}${n}${o}`, o + "" + n);

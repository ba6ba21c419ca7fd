let n = 0;
const f = (...all: number[]) => all.join();
console.log(f(n, n++, n, (n += 5), n), n + n++ * n, [n--, n], `${n}${++n}${n}`);

let n = 1;
const next = async () => ++n;
const list = [0, 0, 0, 0, 0, 0];
console.log(n + (await next()) + n, [n, await next(), n], `${await next()}${n}`);
list[n] += await next();
console.log(list, (await next()) > 9 ? await next() : { v: await next() });

const later = <T>(v: T, ms: number) => new Promise<T>((r) => setTimeout(() => r(v), ms));
const [a, b, c] = await Promise.all([later(1, 3), "plain", later([true], 1)]);
console.log(a + 1, b.length, c, await Promise.all([]));
console.log(await Promise.all([later(1, 1), Promise.reject("no")]).catch((e) => e));

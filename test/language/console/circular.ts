const a: Record<string, unknown> = { name: "a" };
const b = { a, list: [a] as unknown[] };
a.b = b;
b.list.push(b.list);
console.log(a);

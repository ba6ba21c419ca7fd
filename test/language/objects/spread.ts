const base = { a: 1, b: 2 };
const maybe = (on: boolean) => ({ z: 0, ...base, ...(on && { c: 3 }), ...(on ? { a: "s" } : null), b: 9 });
console.log(maybe(true), maybe(false), { ...[1, 2] });

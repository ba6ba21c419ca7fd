const o: { a?: number; b: number; c?: number } = { a: 1, b: 2, c: 3 };
console.log(delete o.a, o, "a" in o, o.a);
o.a = 4;
console.log(o);
delete o["c"];
console.log(Object.entries(o));

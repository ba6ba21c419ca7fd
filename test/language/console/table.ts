console.table([{ a: 1, b: "x" }, { a: 22, c: [1] }, 5]);
console.table({ row: { a: 1, b: 2 } }, ["b"]);
console.table(new Map([["k", 1]]));
console.table("plain");

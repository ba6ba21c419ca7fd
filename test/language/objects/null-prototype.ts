const o: Record<string, number> = Object.create(null);
o.x = 1;
console.log(o, "x" in o, Object.keys(o));

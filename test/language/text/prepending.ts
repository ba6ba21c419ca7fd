let s = "";
for (let i = 0; i < 50; i++) s = (i % 10) + s;
const a = "a" + s,
  b = "b" + s;
console.log(a, b, s);

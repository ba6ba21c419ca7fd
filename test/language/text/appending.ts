let s = "";
const kept: string[] = [];
for (let i = 0; i < 60; i++) {
  s += i === 40 ? "€" : i % 10;
  if (i % 20 === 19) {
    kept.push(s + "x", s + "y");
  }
}
console.log(kept, s);

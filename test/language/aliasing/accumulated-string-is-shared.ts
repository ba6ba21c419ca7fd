function build() {
  let s = "";
  const kept: string[] = [];
  for (let i = 0; i < 30; i++) {
    s += "ab";
    if (i % 10 === 0) kept.push(s);
    if (i === 15) s = s.slice(0, 4);
    s += s.length;
  }
  return [s, kept];
}
console.log(build());

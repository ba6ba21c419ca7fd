function build() {
  const seen = new Map<string, number>();
  let s = "k";
  for (let i = 0; i < 5; i++) {
    s += i;
    seen.set(s, i);
    s += s;
  }
  return seen;
}
console.log(build());

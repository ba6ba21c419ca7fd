function build() {
  let s = "";
  try {
    for (let i = 0; ; i++) {
      s += `${i}${i > 3 ? JSON.parse("!") : ""}`;
    }
  } catch {
    s += "€";
  }
  return s;
}
console.log(build());

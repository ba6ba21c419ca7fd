function* make() {
  for (let i = 0; i < 3; i++) {
    let j = i;
    yield () => i + j++;
  }
}
const fs = [...make()];
console.log(
  fs.map((f) => f()),
  fs.map((f) => f()),
);

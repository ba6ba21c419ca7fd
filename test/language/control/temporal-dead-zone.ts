function early() {
  return late;
}
try {
  console.log(early());
} catch (e) {
  console.log(e instanceof ReferenceError);
}
const late = [5];
console.log(early());

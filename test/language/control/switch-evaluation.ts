const probe = (n: number) => {
  console.log("test", n);
  return n;
};
switch (probe(2)) {
  case probe(1):
    console.log("one");
    break;
  default:
    console.log("default");
    break;
  case probe(2):
    console.log("two");
    break;
  case probe(3):
    console.log("three");
}
const n = probe(5);
switch (true) {
  case n < 3:
    console.log("small");
    break;
  case n < 9:
    console.log("medium");
}

function f(n: number) {
  let s = "";
  switch (n) {
    case 0:
      s += "a";
    case 1:
      s += "b";
      break;
    default:
      s += "d";
    case 2:
      s += "c";
  }
  return s;
}
console.log([0, 1, 2, 3, 0.5, NaN, -0].map(f));

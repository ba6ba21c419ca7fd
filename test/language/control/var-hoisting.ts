function f(flag: boolean) {
  if (flag) {
    var v: number | undefined = 1;
  }
  for (var i = 0; i < 2; i++) {}
  return [v, i, hoisted()];
  function hoisted() {
    return "h";
  }
}
console.log(f(true), f(false));

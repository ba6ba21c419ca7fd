class Named {
  toString() {
    return "named";
  }
}
console.log("%s %s %s %s %s", new Named(), { a: { b: 1 } }, [1, [2]], null, -0);

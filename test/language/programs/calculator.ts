function evaluate(source: string): number {
  const tokens = source.match(/\d+\.?\d*|\S/g) ?? [];
  let at = 0;
  const atom = (): number => {
    const t = tokens[at++];
    if (t === "(") {
      const v = sum();
      at++;
      return v;
    }
    if (t === "-") return -atom();
    if (t === undefined) throw new SyntaxError("ends early");
    return Number(t);
  };
  const product = () => {
    let v = atom();
    while (tokens[at] === "*" || tokens[at] === "/") v = tokens[at++] === "*" ? v * atom() : v / atom();
    return v;
  };
  function sum() {
    let v = product();
    while (tokens[at] === "+" || tokens[at] === "-") v += tokens[at++] === "+" ? product() : -product();
    return v;
  }
  return sum();
}
for (const s of ["1+2*3", "-(4-6)/8", "2*"]) {
  try {
    console.log(evaluate(s));
  } catch (e) {
    console.log(`${e}`);
  }
}

for (const n of [0, 1]) {
  switch (n) {
    case 0:
      let v = "zero";
      console.log(v);
    case 1:
      v = "one";
      console.log((() => v)());
  }
  if (n === 0) break;
}

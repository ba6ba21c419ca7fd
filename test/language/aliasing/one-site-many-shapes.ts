const wrap = (v: unknown) => ({ v });
const boxes = [wrap(1), wrap("s"), wrap([2]), wrap(undefined)];
console.log(
  boxes,
  boxes.map((b) => typeof b.v),
);

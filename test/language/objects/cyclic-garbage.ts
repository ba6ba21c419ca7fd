type Cell = { other?: Cell; payload: string[] };
let kept: Cell = { payload: [] };
for (let i = 0; i < 300; i++) {
  const a: Cell = { payload: [`a${i}`] };
  a.other = { other: a, payload: [`b${i}`] };
  if (i === 150) kept = a;
}
console.log(kept.other?.payload, kept.other?.other === kept);

let n: number | undefined;
let s: string | undefined;
for (let i = 0; i < 3; i++) {
  let fresh: number | undefined;
  if (i === 1) fresh = n = 5;
  console.log(fresh, n, s);
}

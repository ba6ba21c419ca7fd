outer: for (let i = 0; i < 4; i++) {
  for (let j = 0; j < 4; j++) {
    if (j === 2) continue outer;
    if (i === 3) break outer;
    console.log(i, j);
  }
}
block: {
  console.log("in");
  if (Date.now() > 0) break block;
  console.log("skipped");
}

const fs: (() => number)[] = [];
outer: for (let i = 0; i < 3; i++)
  for (const j of [0.5, 1.5]) {
    await 0;
    if (i === 1) continue outer;
    fs.push(() => i + j);
  }
console.log(fs.map((f) => f()));

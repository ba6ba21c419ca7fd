const fs: (() => number)[] = [];
for (let i = 0; i < 3; i++) fs.push(() => i);
for (const n of [7, 8]) fs.push(() => n);
for (var v = 0; v < 2; v++) fs.push(() => v);
console.log(fs.map((f) => f()));

const fs: (() => number)[] = [];
for (let i = 0; i < 6; i++) {
  const skip = () => i++;
  skip();
  fs.push(() => i);
}
for (let i = 0, first = () => i; i < 2; i++) fs.push(first);
console.log(fs.map((f) => f()));

let i = 0;
do {
  if (i++ % 2) continue;
  console.log(i);
} while (i < 5);
for (let a = 0, b = 5; a < b; a++, b--) console.log(a, b);

for (let i = 0; i < 10; i++) {
  if (i === 3) i -= 0.5;
  if (i > 5) i *= 1e9;
  console.log(i);
}

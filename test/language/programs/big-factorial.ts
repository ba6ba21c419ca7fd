const digits = [1];
for (let n = 2; n <= 40; n++) {
  let carry = 0;
  for (let i = 0; i < digits.length || carry; i++) {
    const v = (digits[i] ?? 0) * n + carry;
    digits[i] = v % 1e9;
    carry = Math.floor(v / 1e9);
  }
}
console.log(
  digits
    .reverse()
    .map((d, i) => (i ? String(d).padStart(9, "0") : d))
    .join(""),
);

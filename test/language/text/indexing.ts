const s = "aé€😀";
console.log(
  s.length,
  s[1],
  s[9],
  s.at(-1),
  s.charAt(9),
  s.charCodeAt(2),
  s.charCodeAt(9),
  s.codePointAt(3),
  [...s],
  s.split(""),
);
for (const text of [s, ""])
  console.log([NaN, -0, -0.5, -1, 0.5, 1.9, 2 ** 32, Infinity].map((at) => text.charAt(at) + text.charCodeAt(at)));

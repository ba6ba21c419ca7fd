const s = "ab";
let i = 0;
while (s[i] !== undefined) i++;
console.log(i, s[5] === s[6], s[5] === "", s[-1], s[0] < s[9], s[9] + "x", s.charCodeAt(9) === s.charCodeAt(9));

const a = [1, 2];
const s = ["x"];
console.log(a[2], a[-1], a[0.5], a[2] + 1, a[5] === undefined, a[5] ?? "none", `${s[1]}`, a[9] > 0, a[9] | 0);

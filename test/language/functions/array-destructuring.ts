const [a, , b = 5, ...rest] = [1, 2, undefined, 4, 5];
const [[x], [y = "y"] = []] = [["p"]] as string[][];
const [c, d] = "é😀";
console.log(a, b, rest, x, y, c, d);

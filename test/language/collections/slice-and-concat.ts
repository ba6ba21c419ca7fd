const a = [1, 2, 3, 4];
console.log(a.slice(), a.slice(-2), a.slice(1, -1), a.slice(3, 1), a.concat(5, [6.5], []), a.at(-1), a.at(9));

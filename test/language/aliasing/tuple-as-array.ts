const pair: [number, string] = [1, "a"];
const list: (number | string)[] = pair;
list.reverse();
list.push(2);
console.log(pair, pair.length);

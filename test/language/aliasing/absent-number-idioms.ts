const counts: number[] = [];
const [first, second = 2] = counts;
const last = counts[counts.length - 1];
counts[0] = (counts[0] || 0) + 1;
console.log(first, second, last, last === undefined, counts, counts[4]);

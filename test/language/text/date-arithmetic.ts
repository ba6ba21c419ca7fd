const d = new Date(2000, 0, 31);
d.setMonth(1);
console.log(d);
d.setDate(0);
d.setHours(25, -1);
console.log(d, +d - +new Date(2000, 0), d > new Date(0), new Date(99, 12), new Date(-1));

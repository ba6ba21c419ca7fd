const s = "hello world";
console.log([s.slice(-5), s.slice(3, 1), s.substring(3, 1), s.substring(-2, 2), s.substr(-3, 2), s.slice(NaN, 2.9)]);

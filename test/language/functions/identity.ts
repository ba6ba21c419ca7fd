function f() {}
const make = () => () => {};
const g = make();
console.log(f === f, g === g, make() === make(), new Set([f, f, g, make()]).size);

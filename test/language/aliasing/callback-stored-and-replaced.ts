const hooks: { on?: (n: number) => number } = {};
hooks.on = (n) => {
  hooks.on = (m) => m / 2;
  return n + 1;
};
console.log(hooks.on(hooks.on(2)), hooks.on(3));

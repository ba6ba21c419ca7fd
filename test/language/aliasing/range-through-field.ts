const state = { n: 1 };
for (let i = 0; i < 40; i++) {
  if (state.n < 2 ** 30) state.n *= 2;
  else state.n += 2 ** 30;
}
console.log(state);

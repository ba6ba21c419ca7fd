const o = {
  a: 1,
  get b() {
    return this.a + 1;
  },
};
console.log(Object.keys(o), JSON.stringify(o), { ...o });

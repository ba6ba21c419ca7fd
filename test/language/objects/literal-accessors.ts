const o = {
  items: [1, 2],
  get size() {
    return this.items.length;
  },
  set size(n: number) {
    this.items.length = n;
  },
};
o.size = 1;
console.log(o.size, o.items);

class P {
  x = 1;
  #hidden = 2;
  get y() {
    return this.#hidden;
  }
  m() {}
}
const copy = { ...new P() };
console.log(copy, copy instanceof P, Object.assign(new P(), { x: 5 }));

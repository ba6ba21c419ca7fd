class Store {
  #n = 0;
  async add(k: number) {
    await 0;
    this.#n += k;
    return this;
  }
  read = async () => this.#n;
  static async open() {
    return new Store();
  }
}
class Double extends Store {
  override async add(k: number) {
    await 0;
    return super.add(k * 2);
  }
}
console.log(await (await (await Store.open()).add(1)).read(), await (await new Double().add(2)).read());

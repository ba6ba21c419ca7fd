class T {
  #c = 0;
  get f() {
    console.log("get");
    return this.#c * 1.8 + 32;
  }
  set f(v: number) {
    console.log("set");
    this.#c = (v - 32) / 1.8;
  }
}
const t = new T();
t.f = 212;
t.f += 18;
t.f++;
console.log(t.f, t);

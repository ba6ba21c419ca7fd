class Emitter<E extends Record<string, unknown[]>> {
  private handlers: { [K in keyof E]?: ((...args: E[K]) => void)[] } = {};
  on<K extends keyof E>(name: K, handler: (...args: E[K]) => void) {
    (this.handlers[name] ??= []).push(handler);
    return () => {
      this.handlers[name] = this.handlers[name]?.filter((h) => h !== handler);
    };
  }
  emit<K extends keyof E>(name: K, ...args: E[K]) {
    this.handlers[name]?.forEach((h) => h(...args));
  }
}
const e = new Emitter<{ move: [x: number, y: number]; say: [string] }>();
const off = e.on("move", (x, y) => console.log(x + y));
e.on("say", (s) => console.log(s.length));
e.emit("move", 1, 0.5);
e.emit("say", "abc");
off();
e.emit("move", 0, 0);

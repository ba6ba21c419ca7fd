let running: (() => void) | undefined;
function signal<T>(value: T) {
  const watchers = new Set<() => void>();
  return {
    get value() {
      if (running) watchers.add(running);
      return value;
    },
    set value(v: T) {
      value = v;
      for (const w of [...watchers]) w();
    },
  };
}
function effect(f: () => void) {
  running = f;
  try {
    f();
  } finally {
    running = undefined;
  }
}
const count = signal(1),
  label = signal("n");
effect(() => console.log(label.value, count.value));
count.value /= 4;
label.value += "!";

const log = Object.assign((s: string) => `${s}!`, { level: 2 });
function counted() {
  return ++counted.calls;
}
counted.calls = 0;
counted();
counted();
console.log(log("a"), log.level, counted.calls);

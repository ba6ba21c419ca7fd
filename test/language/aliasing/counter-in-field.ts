class Clock {
  ticks = 2147483640;
  tick() {
    return this.ticks++;
  }
}
const clock = new Clock();
for (let i = 0; i < 10; i++) clock.tick();
console.log(clock);

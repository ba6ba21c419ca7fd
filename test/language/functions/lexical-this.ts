const timer = {
  ticks: 0,
  run() {
    [1, 2].forEach((n) => {
      this.ticks += n;
    });
    return () => this.ticks;
  },
};
console.log(timer.run()());

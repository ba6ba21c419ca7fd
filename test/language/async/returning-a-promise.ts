const ticks = (async () => {
  for (let i = 0; i < 5; i++) {
    console.log("tick", i);
    await 0;
  }
})();
(async () => Promise.resolve())().then(() => console.log("returned promise"));
(async () => await Promise.resolve())().then(() => console.log("awaited promise"));
(async () => 1)().then(() => console.log("returned value"));
await ticks;

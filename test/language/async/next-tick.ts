await new Promise<void>((done) =>
  setTimeout(() => {
    setImmediate(() => {
      console.log("immediate");
      done();
    });
    Promise.resolve().then(() => console.log("promise"));
    process.nextTick(() => console.log("tick"));
  }, 0),
);

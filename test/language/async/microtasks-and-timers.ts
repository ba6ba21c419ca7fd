await new Promise<void>((done) => {
  setTimeout(() => {
    console.log("timer 1");
    queueMicrotask(() => console.log("between"));
  }, 1);
  setTimeout(() => {
    console.log("timer 2");
    done();
  }, 1);
  Promise.resolve().then(() => console.log("then"));
  queueMicrotask(() => console.log("microtask"));
  console.log("sync");
});

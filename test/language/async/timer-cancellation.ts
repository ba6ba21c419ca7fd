clearTimeout(setTimeout(() => console.log("never"), 1));
await new Promise<void>((done) => {
  let n = 0;
  const id = setInterval(() => {
    console.log(++n);
    if (n === 3) {
      clearInterval(id);
      done();
    }
  }, 1);
});
console.log(await new Promise((done) => setTimeout(done, 1, "argument")));

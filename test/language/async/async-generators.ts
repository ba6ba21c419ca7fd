async function* numbers() {
  try {
    for (let i = 0; ; i++) {
      await 0;
      yield i;
    }
  } finally {
    await 0;
    console.log("closed");
  }
}
for await (const n of numbers()) {
  console.log(n);
  if (n === 2) break;
}

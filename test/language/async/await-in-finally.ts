async function f(mode: number) {
  for (;;) {
    try {
      if (mode === 0) return "returned";
      if (mode === 1) break;
      throw "thrown";
    } finally {
      await 0;
      console.log("finally", mode);
    }
  }
  return "broke";
}
for (const mode of [0, 1, 2]) console.log(await f(mode).catch((e) => e));

console.log(
  await Promise.resolve(1)
    .then((n) => n + 0.5)
    .then((n) => {
      throw new Error(`at ${n}`);
    })
    .then(() => "skipped")
    .catch((e) => e.message)
    .finally(() => console.log("finally")),
);

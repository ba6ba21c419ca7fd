console.log(
  await new Promise((resolve, reject) => {
    resolve(1);
    resolve(2);
    reject(3);
    throw 4;
  }),
);
console.log(
  await new Promise(() => {
    throw "thrown";
  }).catch((e) => e),
);

const thenable = {
  then(resolve: (n: number) => void) {
    console.log("then called");
    resolve(7);
  },
};
console.log(await thenable, await Promise.resolve().then((): unknown => thenable));

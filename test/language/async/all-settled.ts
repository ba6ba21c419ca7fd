console.log(await Promise.allSettled([Promise.resolve(1), Promise.reject(new Error("e")), 3]));

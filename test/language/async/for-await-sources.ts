for await (const n of [Promise.resolve(1), 2]) console.log(n);
const source = {
  [Symbol.asyncIterator]() {
    let n = 0;
    return { next: async () => ({ done: n > 1, value: n++ }) };
  },
};
for await (const n of source) console.log(n);

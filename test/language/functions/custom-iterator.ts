const range = {
  [Symbol.iterator]() {
    let n = 0;
    return {
      next: () => ({ done: n >= 3, value: n++ }),
      return() {
        console.log("closed");
        return { done: true, value: 0 };
      },
    };
  },
};
console.log([...range]);
for (const n of range) if (n === 1) break;
try {
  for (const n of range) throw n;
} catch (e) {
  console.log(e);
}

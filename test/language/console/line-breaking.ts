for (const n of [20, 27, 28, 29, 30]) console.log({ first: "x".repeat(n), second: "y".repeat(n) });
console.log([{ id: 1, tags: ["a", "b"], inner: { deep: { deeper: 1 } } }]);

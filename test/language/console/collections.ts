console.log(
  new Map(),
  new Set(),
  new Map<unknown, unknown>([
    [{ k: 1 }, [1]],
    ["s", new Set([1, "a"])],
  ]),
  new Set(Array.from({ length: 30 }, (_, i) => i)),
);

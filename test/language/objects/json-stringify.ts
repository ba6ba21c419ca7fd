console.log(
  JSON.stringify({
    a: undefined,
    b: [undefined, () => 1, NaN, -0],
    c: 'q"\n\u0001\ud800é',
    d: new Date(0),
    e: new Map([[1, 2]]),
    f: null,
  }),
  JSON.stringify(undefined),
  JSON.stringify("s"),
);

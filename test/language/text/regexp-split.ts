console.log(
  "a1b22c".split(/\d+/),
  "a1b".split(/(\d)/),
  "abc".split(/(?:)/),
  "a, b ,c".split(/\s*,\s*/, 2),
  "".split(/x/),
  "aXb".split(/(?=X)/),
);

console.log(
  "2001-03-24".replace(/(?<y>\d+)-(\d+)-(\d+)/, "$3/$2/$<y> $4"),
  "abc".replace(/(?:)/g, "-"),
  "a1b22".replace(/(\d)(\d)?/g, (all, a, b, at) => `<${all},${a},${b},${at}>`),
  "😀".replace(/(?:)/gu, "|"),
);

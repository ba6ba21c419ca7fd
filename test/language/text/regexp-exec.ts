console.log(
  /(\d+)-(x)?(?<word>[a-z]+)/.exec("at 12-ab"),
  /z/.exec("a"),
  "aXbX".match(/x/gi),
  "a".match(/z/g),
  "abc".search(/c/),
);

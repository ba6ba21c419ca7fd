console.log(
  JSON.stringify(
    "\0\b\v\x41\u0042\u{1F600}\
continued",
  ),
  `a${1}${`b${2}`}\${}`,
  String.fromCharCode(72, 0x20ac, 65601),
  String.fromCodePoint(0x1f600),
);

const int = 1,
  struct = 2,
  errno = 3,
  NULL = 4,
  $ = 5,
  größe = 6,
  名前 = 7,
  ts_new = 8;
function main(double: number, register: number) {
  const unsigned = { char: double, signed: register };
  return unsigned;
}
console.log(int, struct, errno, NULL, $, größe, 名前, ts_new, main(1, 2), "??/ */ /* \x001".length);

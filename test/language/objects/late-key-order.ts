type O = { a?: number; b?: number; c?: number };
function make(flip: boolean) {
  const o: O = {};
  if (flip) {
    o.b = 1;
    o.a = 2;
  } else {
    o.a = 1;
    o.c = 3;
    o.b = 2;
  }
  return o;
}
console.log(make(true), make(false));

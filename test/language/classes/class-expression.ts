const Point = class {
  constructor(public x = 0) {}
};
function local() {
  class Hidden {
    n = 1;
  }
  return new Hidden();
}
console.log(new Point(2), Point.name, local());

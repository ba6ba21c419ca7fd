class Empty {}
class Point {
  x = 1;
  y = { z: new Empty() };
}
console.log(new Empty(), new Point(), [[[new Point()]]]);

enum Color {
  Red,
  Green = 5,
  Blue,
}
enum Flag {
  A = 1 << 0,
  B = 1 << 1,
  Both = A | B,
}
console.log(Color.Blue, Color[5], Color["Red"], Color, Flag.Both & Flag.B, Object.keys(Flag));

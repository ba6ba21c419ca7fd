type S = { kind: "circle"; r: number } | { kind: "rect"; w: number; h: number } | { kind: "none" };
function area(s: S) {
  switch (s.kind) {
    case "circle":
      return 3 * s.r ** 2;
    case "rect":
      return s.w * s.h;
    default:
      return 0;
  }
}
console.log(([{ kind: "circle", r: 0.5 }, { w: 2, kind: "rect", h: 3 }, { kind: "none" }] satisfies S[]).map(area));

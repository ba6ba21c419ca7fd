const g = /a/g,
  y = /a/y;
for (let i = 0; i < 3; i++) console.log(g.test("baa"), g.lastIndex, y.test("aab"), y.lastIndex, /a/g.test("a"));

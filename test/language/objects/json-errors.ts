for (const text of ["", "{", "[1,]", "01", '"\\x"', "{'a':1}", "1 2", "nul"]) {
  try {
    console.log(JSON.parse(text));
  } catch (e) {
    console.log(e instanceof SyntaxError);
  }
}
const loop: { self?: unknown } = {};
loop.self = loop;
try {
  JSON.stringify(loop);
} catch (e) {
  console.log(e instanceof TypeError);
}

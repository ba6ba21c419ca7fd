// Past the first few, a module's patterns are compiled on first use, by whichever route that comes.
const a = /a/;
const b = /b/;
const c = /c/;
const d = /d/;
const e = /e/;
const f = /f/;
const g = /g/;
const h = /h/;
const tested = /x/gi;
const described = /(?<year>\d+)\//my;
const copied = /o+/g;
const printed = /^$/s;
const splitting = /\s*,\s*/;
const moved = /z/g;

console.log([a, b, c, d, e, f, g, h].filter((each) => each.test("head")).length);
console.log(tested.test("aXx"), tested.lastIndex, tested.test("aXx"), tested.lastIndex);
console.log(described.flags, described.source, described.exec("1999/")?.groups?.year);
console.log("foo boo".replace(new RegExp(copied), "0"), new RegExp(copied, "").global);
console.log(printed, "1 ,2".split(splitting));
moved.lastIndex = 1;
console.log(moved.exec("z z")?.index);

// @ts-nocheck
const show = (pattern, ...texts) => console.log(`${pattern}`, ...texts.map((text) => text.match(pattern)?.[0]));

console.log(/(?<year>\d{4})-(x)?(?<month>\d\d)/d.exec("in 2001-03"), /(a)|b/dg.exec("cb").indices);
console.log(/a/d.hasIndices, /a/v.unicodeSets, /a/v.unicode, new RegExp("a", "yvsmigd").flags, /a/.exec("a").indices);
show(/[\p{L}--[a-z]]+/v, "abcÉÈf");
show(/[[a-z]&&[^aeiou]]+/v, "aexyzo");
show(/[\q{abc|ab|x}y]+/v, "zabcabyx");
show(/(?<=[\q{ab|c}])./v, "abd", "xce");
show(/\p{RGI_Emoji}/v, "a👨‍👩‍👧b", "🇫🇷", "1️⃣", "👍🏽", "1");
show(/[^\P{Lowercase_Letter}]/iv, "A", "1");
show(/\p{Script_Extensions=Deva}\p{sc=Ogham}\p{gc=Sm}\P{Cased}\p{Bidi_M}/u, "।ᚁ+1(");
show(/a(?i:b(?-i:c))d/, "aBcd", "aBCd", "Abcd");
show(/(?s:.)(?m:$)/, "\n\n");
show(/(a)(?i:\1)/, "aA");
show(/(?:(?<n>a)|(?<n>b))\k<n>/, "bb", "ab");
console.log(/(?<n>a)|(?<n>b)/d.exec("b"), "ab".replace(/(?<n>a)|(?<n>b)/g, "[$<n>]"));
console.log(/(?<\u00e9t\u{e9}>.)(?<名>.)/.exec("xy").groups);

const BAD = [
  ["a", "uv"],
  ["[(]", "v"],
  ["[a&&&b]", "v"],
  ["[^\\q{ab}]", "v"],
  ["\\P{RGI_Emoji}", "v"],
  ["\\p{RGI_Emoji}", "u"],
  ["\\p{Latin}", "u"],
  ["\\p{sc=L}", "u"],
  ["(?ii:a)", ""],
  ["(?-:a)", ""],
  ["(?<a>.)(?<a>.)", ""],
  ["(?<😀>.)", ""],
];
for (const [source, flags] of BAD) {
  try {
    console.log("accepted", new RegExp(source, flags));
  } catch (error) {
    console.log(error.name);
  }
}

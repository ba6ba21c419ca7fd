import MagicString from "magic-string";

const text = new MagicString("problems = 99");
text.update(0, 8, "answer").update(11, 13, "42").prepend("var ").append(";");
console.log(text.toString(), text.generateMap({ source: "a.js", hires: true }).toString());

import { parse, parseDocument, stringify } from "yaml";

const text = "# note\nname: tool\nbase: &base { a: 1.5, b: [true, null] }\ncopy: *base\ntext: |\n  one\n  two\n";
console.log(parse(text), stringify({ list: [1, "2", { deep: "a: b" }] }));
const document = parseDocument(text);
document.set("name", "other");
console.log(document.toString());

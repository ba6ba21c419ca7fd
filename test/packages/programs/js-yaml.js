import { dump, load } from "js-yaml";

const value = load("name: tool\nbase: &base { a: 1.5, b: [true, null] }\ncopy: *base\ntext: |\n  one\n  two\n");
console.log(value, dump(value));

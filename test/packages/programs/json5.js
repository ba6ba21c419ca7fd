import JSON5 from "json5";

const value = JSON5.parse("// note\n{ a: 'one', b: 0x10, c: [.5, +Infinity,], }");
console.log(value, JSON5.stringify(value, null, 2));

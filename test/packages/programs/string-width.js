import stringWidth from "string-width";

console.log(["abc", "古池や", "\x1b[1mbold\x1b[22m", "e\u0301", "👩‍👩‍👧"].map((text) => stringWidth(text)));

import jsTokens from "js-tokens";

console.log(Array.from(jsTokens("const é = /a/g.test(`x${1 / 2}`); // note"), ({ type, value }) => `${type} ${value}`));

const text = "ab".repeat(100000);
console.log(/^(?:a|b)*$/.test(text), /^(a|b)*?c/.test(text), /[ab]*$/.exec(text)?.[0].length);

const word = /\w+/g;
console.log("ab cd".replace(word, (w) => w.replace(word, (inner) => inner.toUpperCase()) + "!"));

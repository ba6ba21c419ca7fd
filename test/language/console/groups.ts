console.group("outer");
console.log("a\nb");
console.group();
console.info({ k: 1 });
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.debug("done");

console.log("%s|%d|%i|%f|%j|%O|%c|%%|%x", "s", "1.5", 2.7, "3.5kg", { a: 1 }, { b: [2] }, "color: red", "more");
console.log("%s %s", 1);
console.log("100%");
console.log("%%", 1);
console.log(1, "%s", 2);

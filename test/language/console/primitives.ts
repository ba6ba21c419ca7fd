console.log();
console.log("text");
console.log(1, -0, NaN, true, null, undefined, "s");
console.log(["s", -0, undefined]);

console.log([1, null, undefined, [2, [3]], {}].join(), [].join(), [1.5, true].join(""), String([1, 2]));
console.log([1234.5, null, "s"].toLocaleString());

console.log(
  "a" < "b",
  "Z" < "a",
  "a" < "ab",
  "é" < "€",
  "€a".slice(1) === "a",
  "😀" < "\uffff",
  new Set(["€a".slice(1), "a"]).size,
);

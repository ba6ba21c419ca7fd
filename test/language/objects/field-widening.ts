const narrow = { v: 1 };
const wide: { v: number | string | null } = narrow;
wide.v = "s";
console.log(narrow);
wide.v = null;
console.log(narrow);

function twice(x: number): number;
function twice(x: string): string;
function twice(x: number | string) {
  return typeof x === "number" ? x * 2 : x + x;
}
console.log(twice(2) + 1, twice("a").length);

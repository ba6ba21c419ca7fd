import { isOdd } from "./odd.ts";

console.log("even runs");
export function isEven(n: number): boolean {
  return n === 0 || isOdd(n - 1);
}

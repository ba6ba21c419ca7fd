import { isEven } from "./even.ts";

console.log("odd runs", isEven(0));
export function isOdd(n: number): boolean {
  return n !== 0 && isEven(n - 1);
}

import { isEven } from "./modules/even.ts";

console.log(isEven(10), isEven(7));

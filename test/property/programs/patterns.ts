// Prints a line for each of some random patterns, each tried on many texts: patterns.ts SEED COUNT.
import { Random } from "./random.ts";
import { regExpCase } from "./regexp.ts";

const random = new Random(Number(process.argv[2]));
for (let index = 0; index < Number(process.argv[3]); index++) console.log(regExpCase(random, 20));

import type { Options as Again } from "./modules/counter.js";
import twice, { bump, count, type Options, rename as renamed } from "./modules/counter.ts";

const options: Options & Again = { step: 2 };
const before = count;
bump(options);
console.log(count - before, twice(2), renamed);

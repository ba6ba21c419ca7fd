import * as all from "./modules/index.js";
import { counter, double } from "./modules/index.ts";

console.log(Object.keys(all), double(4), counter.rename, all.rename);

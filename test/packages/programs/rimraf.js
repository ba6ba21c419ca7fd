import { readdirSync } from "node:fs";
import { rimraf, rimrafSync } from "rimraf";

console.log(rimrafSync("*.txt", { glob: true }), await rimraf("src"), readdirSync(".").sort());

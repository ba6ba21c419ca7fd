import { glob, globSync } from "glob";

console.log(globSync("**/*.txt").sort(), (await glob("src/**", { nodir: true, ignore: "**/*.txt" })).sort());

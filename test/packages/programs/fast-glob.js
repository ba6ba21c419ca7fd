import fastGlob from "fast-glob";

console.log(fastGlob.sync("**/*.txt").sort(), (await fastGlob(["src/**", "!**/*.txt"])).sort());

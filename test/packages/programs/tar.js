import { mkdirSync, readFileSync } from "node:fs";
import { create, extract } from "tar";

await create({ gzip: true, file: "all.tgz" }, ["src"]);
mkdirSync("out");
await extract({ file: "all.tgz", cwd: "out" });
console.log(readFileSync("out/src/deep/c.txt", "utf8"));

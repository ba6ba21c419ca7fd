import fs from "fs-extra";

await fs.outputJson("out/deep/a.json", { a: 1 });
await fs.copy("src", "out/copy");
fs.moveSync("out/deep", "out/moved");
console.log(fs.readJsonSync("out/moved/a.json"), (await fs.readdir("out/copy")).sort());
await fs.remove("out");
console.log(await fs.pathExists("out"));

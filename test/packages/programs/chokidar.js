import { writeFileSync } from "node:fs";
import { watch } from "chokidar";

const watcher = watch("src", { ignoreInitial: true });
watcher.on("ready", () => writeFileSync("src/new.txt", "new"));
watcher.on("add", (path) => {
  console.log(path);
  watcher.close();
});

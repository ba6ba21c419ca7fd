// Times about a second of work in published packages beside Node, or beside the Node whose path PEER_NODE holds.
// Usage: tsx test/bench/packages.ts [PACKAGE...]
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { buildWithTsc2c, folder, printTable, race } from "./comparison.ts";

const programs = join(import.meta.dirname, "../packages/programs/timed");
const all = readdirSync(programs).flatMap((file) => (file.endsWith(".js") ? [basename(file, ".js")] : []));

await printTable("Package", process.argv.length > 2 ? process.argv.slice(2) : all, async (name) => {
  const source = join(programs, `${name}.js`);
  const command = await buildWithTsc2c(source, join(folder, `${name}-package`));
  const [ours, node] = await race(name, [command, [process.env.PEER_NODE ?? process.execPath, source]]);
  return {
    "CPU ms": ours.time,
    "node ms": node.time,
    "x node": node.time / ours.time,
    MB: ours.memory,
    "node MB": node.memory,
    KB: statSync(command[0]).size / 1024,
  };
});

import os from "node:os";
import { format, inspect, parseArgs } from "node:util";

const options = {
  name: { type: "string", short: "n", default: "world" },
  verbose: { type: "boolean", short: "v" },
  tag: { type: "string", short: "t", multiple: true },
} as const;
const lines = [
  "",
  "-v x -",
  "--name=a=b -vtone -t two -- -v",
  "-vn z",
  "--nope",
  "--name",
  "--verbose=1",
  "-n -v",
  "--name -v",
];
for (const line of lines) {
  for (const strict of [true, false]) {
    try {
      const args = line.split(" ").filter(Boolean);
      console.log(JSON.stringify(parseArgs({ args, options, strict, allowPositionals: true, tokens: true })));
    } catch (error: any) {
      console.log(error.code, error.message);
    }
  }
}
const { values, positionals } = parseArgs({ options, allowPositionals: true });
console.log(values.name.toUpperCase(), positionals, process.argv.slice(2));
process.env.ADDED = "yes";
console.log(
  process.env.GREETING,
  process.env.ADDED,
  process.env.MISSING,
  os.homedir() === process.env.HOME,
  os.tmpdir() === process.env.TMPDIR,
);
console.log(
  format("%s=%d", "a", 1),
  inspect({ a: [1] }),
  JSON.stringify(os.EOL),
  os.hostname() !== "",
  os.totalmem() > 1e6,
);
process.stdout.write("no newline, ");
process.stdout.write(Buffer.from("bytes\n"));
process.stderr.write(`${process.stdout.isTTY} ${process.stdin.isTTY}\n`);
process.exit(7);

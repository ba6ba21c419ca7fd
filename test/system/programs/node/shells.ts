// Every way to start a shell, with text whose UTF-8 holds the bytes that 10.0's shell takes for syntax.
import { exec, execFileSync, execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";

const EVERY_BYTE = Array.from({ length: 64 }, (_, i) => String.fromCharCode(0x100 + i)).join("");
const WORDS = ["see – notes.txt", "it’s 'Ä'", "", `$HOME \\ "${EVERY_BYTE}"\n*`];
const SHOW = 'printf "[%s]" "$0" $# "$@"';
const options = { encoding: "utf8" } as const;

fs.writeFileSync("notes.txt", "mine");
fs.writeFileSync("plain", `#!/bin/sh\n${SHOW}`, { mode: 0o755 });
fs.writeFileSync("a–z", `#! /bin/sh -e\n${SHOW}; false; echo not reached`, { mode: 0o755 });
fs.writeFileSync("locked", `#!/bin/sh\n${SHOW}`);

console.log(execSync("echo see – notes.txt", options));
console.log((await promisify(exec)(`echo '’ Ä' "${EVERY_BYTE}" $# $0`)).stdout);
console.log(spawnSync("echo", ["Ä;", "exit 3"], { shell: true, encoding: "utf8" }).output);
console.log(spawnSync("exit 3 # –", { shell: "sh" }).status);
console.log(execSync("cat; env | grep -c – || : –", { input: "in\n", encoding: "utf8" }));
console.log(execFileSync("/bin/sh", ["-c", 'eval "shift; $1"', "sh", "echo see – notes.txt"], options));
console.log(execFileSync("sh", ["-c", SHOW, "name", ...WORDS], options));
console.log(execFileSync("sh", ["-c", SHOW, "Ä", ...WORDS], options));
console.log(execFileSync("sh", ["-ec", `echo –; ${SHOW}`, "name", ...WORDS], options));
console.log(execFileSync("sh", ["-s", ...WORDS], { input: SHOW, encoding: "utf8" }));
console.log(execFileSync("sh", ["plain", ...WORDS], options));
console.log(execFileSync("./plain", WORDS, options));
console.log(spawnSync("./a–z", options).stdout);
console.log((spawnSync("./locked", WORDS).error as any).code);
console.log(execFileSync("printf", ["[%s]", ...WORDS], options));
console.log(fs.readFileSync("notes.txt", "utf8"), fs.readdirSync(".").length);

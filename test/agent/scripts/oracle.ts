// Runs scripts in Node, in the current folder, with a plain version of the SDK. Reads a JSON list of scripts from
// standard input, and writes a list of what each printed and returned to the file that its argument names.
import { spawnSync } from "node:child_process";
import { Console } from "node:console";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { inspect } from "node:util";
import { ts } from "ts-morph";

const read = (path) => readFileSync(path, "utf8");
const fs = {
  read: async (path) => read(path),
  async write(path, text) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  },
  async edit(path, old, new_text) {
    for (const edit of typeof old === "string" ? [{ old_text: old, new_text }] : old) {
      writeFileSync(path, read(path).split(edit.old_text).join(edit.new_text));
    }
  },
  stat: async (path) => statSync(path),
  exists: async (path) => existsSync(path),
  list: async (path) =>
    readdirSync(path, { withFileTypes: true }).map((e) => ({ name: e.name, kind: e.isFile() ? "file" : "directory" })),
};

async function glob(pattern, { path = "." } = {}) {
  const parts = { "**/": "(.*/)?", "*": "[^/]*", ".": "\\.", "{": "(", "}": ")", ",": "|" };
  const test = new RegExp(
    `${pattern.includes("/") ? "^" : "(^|/)"}${pattern.replace(/\*\*\/|[*.{},]/g, (s) => parts[s])}$`,
  );
  const paths = readdirSync(path, { recursive: true, encoding: "utf8" }).map((name) => join(path, name));
  return paths.filter((each) => statSync(each).isFile() && test.test(each)).sort();
}

async function grep(pattern, options) {
  const lines = (path) => read(path).split("\n");
  const paths = await glob(options.glob ?? "*", options);
  const rows = paths.flatMap((path) => lines(path).map((text, i) => ({ path, line: i + 1, text })));
  return rows.filter(({ text }) => new RegExp(pattern).test(text));
}

async function bash(command, { cwd = ".", env = {} } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8" } as const;
  const { stdout, stderr, status } = spawnSync("/bin/sh", ["-c", command], options);
  return { stdout, stderr, exitCode: status };
}

/** Passes values as variables, which the shell never parses. */
function $(texts, ...values) {
  const env = {};
  const refer = (value) => {
    const name = `V${Object.keys(env).length}`;
    env[name] = value;
    return `\${${name}}`;
  };
  const append = (command, value, i) => {
    const quote = command.split('"').length % 2 ? '"' : "";
    const words = [value].flat().map((word) => quote + refer(word) + quote);
    return command + words.join(" ") + texts[i + 1];
  };
  return bash(values.reduce(append, texts[0]), { env });
}

function show(value) {
  if (typeof value !== "object") return typeof value === "string" ? value : inspect(value);
  return JSON.stringify(value, (_, x) => (x instanceof Map ? Object.fromEntries(x) : x instanceof Set ? [...x] : x));
}

const sdk = { fs, search: { glob, grep }, bash };
const state = {};

async function run(source) {
  let text = "";
  const write = (chunk, _, done) => {
    text += chunk;
    done();
  };
  const globals = { ...sdk, sdk, $, state, console: new Console(new Writable({ write })) };
  const wrapped = `"use strict"; return (async () => {${source.replace(/^export (default |\{.*\};)?/gm, "")}\n})()`;
  try {
    const code = ts.transpile(wrapped, { target: ts.ScriptTarget.ES2022 });
    const value = await new Function(...Object.keys(globals), code)(...Object.values(globals));
    // The script has ended when Node has nothing left to do. The immediate makes sure that it says so again.
    setImmediate(() => {});
    await once(process, "beforeExit");
    return value === undefined ? text : text + show(value);
  } catch (error) {
    return `Node failed: ${error}`;
  }
}

async function main() {
  const results = [];
  for (const source of JSON.parse(read(0))) results.push(await run(source));
  writeFileSync(process.argv[2], JSON.stringify(results));
}

// Compiled programs and scripts print errors without their stacks.
Error.stackTraceLimit = 0;
main();

// Measures codeosx against the scripted model server.
// Usage: [ONLY=readAndGrep,upload,longSession,large,growth,search,instructions,watching] tsx test/bench/agent.ts [HOST_EXECUTABLE PPC_EXECUTABLE]
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { packageRoot } from "../../compiler/package-root.ts";
import { makeIdentity } from "../agent/support/certificates.ts";
import { ModelServer, TEST_KEY } from "../agent/support/model-server.ts";
import { seededRandom } from "../agent/support/random.ts";
import { call, encodeEvents, eventsOf, reply, say } from "../agent/support/replies.ts";
import { buildAgent } from "../support/build.ts";
import { cleanEnvironment, removeScratchDirectories, scratchDirectory } from "../support/scratch.ts";
import { counting } from "./instructions.ts";

const RUNS = 5;
const host = resolve(process.argv[2] ?? (await buildAgent()).path);
const ppc = resolve(process.argv[3] ?? (await buildAgent({ arch: "ppc" })).path);
const measure = join(scratchDirectory(), "measure");
const random = seededRandom(8);
const WORDS = "static int return if (count > 0) { } buffer[index] = next->value; /* the needful */ error".split(" ");

function report(name, figure, target) {
  console.log(`| ${name} | ${figure} | ${target} |`);
}

/** A folder of C-like files, each naming one symbol of its own. */
function makeTree(count, bytes) {
  const files = {};
  for (let i = 0; i < count; i++) {
    let text = `int symbol_${i}_x;\n`;
    while (text.length < bytes) text += `  ${random.list(WORDS, 16).join(" ")}\n`;
    files[`src/d${i % Math.ceil(count / 50)}/f${i}.c`] = text;
  }
  const folder = scratchDirectory(files);
  for (const name of Object.keys(files)) utimesSync(join(folder, name), 1e9, 1e9);
  return { folder, names: Object.keys(files) };
}

function environmentFor(server, more = {}) {
  const HOME = scratchDirectory({ ".codeosx/entropy": randomBytes(64) });
  return cleanEnvironment({ HOME, ANTHROPIC_API_KEY: TEST_KEY, ANTHROPIC_BASE_URL: server.url, ...more });
}

function start(command, cwd, env) {
  return execa(command[0], command.slice(1), { cwd, env, extendEnv: false, stdin: "ignore", reject: false });
}

/** The least CPU time and peak memory of several runs. */
async function best(command, cwd, makeEnvironment) {
  const least = { ms: Infinity, mb: Infinity };
  for (let run = 0; run < RUNS; run++) {
    const { stderr } = await start([measure, ...command], cwd, makeEnvironment());
    if (stderr.trim().includes("\n")) throw new Error(stderr);
    const [seconds, kilobytes] = stderr.trim().split(" ").map(Number);
    Object.assign(least, { ms: Math.min(least.ms, seconds * 1000), mb: Math.min(least.mb, kilobytes / 1024) });
  }
  return {
    ms: least.ms,
    time: `${least.ms.toFixed(0)} ms`,
    both: `${least.ms.toFixed(0)} ms, ${least.mb.toFixed(1)} MB`,
  };
}

async function readAndGrep(server) {
  const { folder, names } = makeTree(200, 9500);
  server.otherwise = ({ body }) => {
    const step = body.messages.length >> 1;
    if (step === 20) return say("Done.");
    return reply(
      step % 2 ? call("grep", { pattern: `symbol_${step}\\d_x` }) : call("read_file", { path: names[step] }),
    );
  };
  const { both } = await best([host, "-p", "Go"], folder, () => environmentFor(server));
  report("20 steps of reading and searching 200 files (1.9 MB)", both, "40 ms, 4.6 MB");
  const { system, tools } = server.requests[0].body;
  report("System prompt and tools", `${JSON.stringify([system, tools]).length} bytes`, "15 KB");
}

async function upload(server) {
  const { folder, names } = makeTree(50, 2000);
  server.otherwise = ({ body }) => {
    const step = body.messages.length >> 1;
    return step === 50 ? say("Done.") : reply("Next.", call("read_file", { path: names[step] }));
  };
  for (const threads of [true, false]) {
    await start([host, "-p", "Go"], folder, environmentFor(server, { CODEOSX_MESSAGE_THREADS: `${threads}` }));
    const requests = server.requests.splice(0);
    const uploaded = requests.reduce((sum, { bytes }) => sum + bytes, 0);
    const context = JSON.stringify(requests[50].body).length;
    report(
      `Request bodies of 50 steps, ${threads ? "with" : "without"} threads`,
      `${(uploaded / context).toFixed(2)} times the last context (${Math.round(context / 1000)} KB)`,
      threads ? "1.3 times" : "none",
    );
  }
}

async function longSession(server) {
  const { folder, names } = makeTree(20, 1000);
  const env = environmentFor(server, { CODEOSX_MAX_ITERATIONS: "9999", CODEOSX_COMPACT_TOKENS: "900000" });
  let steps = 0;
  // Checking every one of these requests would take minutes, so they are answered unread.
  const quick = await ModelServer.start();
  quick.answerUnread(() =>
    encodeEvents(eventsOf(++steps < 1000 ? reply(call("read_file", { path: names[steps % 20] })) : say("Done."), {})),
  );
  await start([host, "-p", "Go"], folder, { ...env, ANTHROPIC_BASE_URL: quick.url });
  quick.close();
  server.otherwise = { content: ["Done."], inputTokens: 1000 };
  const { both } = await best([host, "-c", "-p", "Again"], folder, () => env);
  const { body, bytes } = server.requests.at(-1);
  report(`One more turn after ${body.messages.length} messages (${(bytes / 1e6).toFixed(1)} MB)`, both, "5 MB");
}

async function large(server) {
  const turn = ["user", "assistant"].map((role) => ({ role, content: [{ type: "text", text: "word ".repeat(100) }] }));
  const messages = Array(10_000).fill(turn).flat();
  const folder = scratchDirectory({ "in.json": JSON.stringify({ format: "codeosx-session-1", messages }) });
  server.otherwise = say("A line of a long reply.\n".repeat(5e6 / 24));
  report("A reply of 5 MB", (await best([host, "-p", "Go"], folder, () => environmentFor(server))).both, "none");
  const env = environmentFor(server);
  await start([host, "-p", "/import in.json"], folder, env);
  const { both } = await best([host, "-c", "-p", "/export out.json"], folder, () => {
    rmSync(join(folder, "out.json"), { force: true });
    return env;
  });
  report(
    `An export of 20,000 messages (${(statSync(join(folder, "out.json")).size / 1e6).toFixed(0)} MB)`,
    both,
    "none",
  );
}

/** Memory and descriptors are read from /proc, while the agent waits for a reply. */
async function growth() {
  const { folder, names } = makeTree(20, 1000);
  const server = await ModelServer.start();
  const samples = [];
  let steps = 0;
  server.answerLongRun(() => {
    if (++steps === 1000 || steps === 5000) {
      const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]);
      samples.push(`${(kilobytes / 1024).toFixed(1)} MB, ${readdirSync(`/proc/${child.pid}/fd`).length} descriptors`);
    }
    const work = steps % 10 ? call("read_file", { path: names[steps % 20] }) : call("bash", { command: "echo hi" });
    return steps < 5000 ? ["So far.", work] : ["Done."];
  });
  const env = environmentFor(server, { CODEOSX_MAX_ITERATIONS: "9999", CODEOSX_COMPACT_TOKENS: "30000" });
  const child = start([host, "-p", "Go", "--yes"], folder, env);
  await child;
  server.close();
  report("After 1,000 and 5,000 steps, with compaction", samples.join("; "), "no growth");
}

async function search(server) {
  const { folder } = makeTree(20_000, 2000);
  const wholeRun = async (name, input) => {
    server.otherwise = ({ body }) => (body.messages.length === 1 ? reply(call(name, input)) : say("Done."));
    const env = environmentFor(server);
    return (await best([host, "-p", "Go"], folder, () => env)).ms;
  };
  // The same start-up, requests and database writes, round a call that lists one small folder.
  const overhead = await wholeRun("find_files", { pattern: "none/none" });
  const agentTime = async (name, input) => {
    const whole = await wholeRun(name, input);
    return `${whole.toFixed(0)} ms, of which the tool ${(whole - overhead).toFixed(0)} ms`;
  };
  const peerTime = async (...command) => {
    const isInstalled = !(await start([command[0], "--version"], folder, cleanEnvironment())).failed;
    return `${command[0]} ${isInstalled ? (await best(command, folder, cleanEnvironment)).time : "not installed"}`;
  };
  for (const [pattern, flags] of [
    ["symbol_777_x", []],
    ["symbol_7+_[xy]", []],
    ["SYMBOL_777_X", ["-i"]],
  ]) {
    const peers = [
      await peerTime("grep", "-rnE", ...flags, pattern, "."),
      await peerTime("rg", "-n", ...flags, pattern, "."),
    ];
    const time = await agentTime("grep", { pattern, ignore_case: flags.length > 0 });
    report(`grep \`${[...flags, pattern].join(" ")}\` in 20,000 files (40 MB), whole run`, time, peers.join(", "));
  }
  const peers = [await peerTime("find", ".", "-name", "f777*.c"), await peerTime("rg", "--files", "-g", "f777*.c")];
  report("find_files in those, whole run", await agentTime("find_files", { pattern: "f777*.c" }), peers.join(", "));
}

async function instructions(server) {
  const folder = scratchDirectory();
  const launch = await counting(ppc);
  const relay = ["python3", join(packageRoot, "test/agent/support/pty-relay.py"), ...launch.command];
  const env = { ...environmentFor(server), ...launch.env };
  const repl = execa(relay[0], relay.slice(1), {
    cwd: folder,
    env,
    extendEnv: false,
    stdio: Array(4).fill("pipe"),
    reject: false,
  });
  repl.stdout.once("data", () => repl.stdin.write("\x04"));
  await repl;
  report(
    "PowerPC instructions from launch to the prompt and out",
    `${(launch.count() / 1e6).toFixed(1)} million`,
    "12 million",
  );

  const identity = makeIdentity();
  for (const cipher of ["CHACHA20-POLY1305", "AES128-GCM-SHA256"]) {
    const secure = await ModelServer.start({ ...identity, ciphers: `ECDHE-ECDSA-${cipher}` });
    secure.otherwise = { content: ["Done."], inputTokens: 1000 };
    const costOfTurnAfter = async (bytes) => {
      const turnEnv = environmentFor(secure, { SSL_CERT_FILE: identity.rootFile });
      for (let i = 0; i < 10; i++)
        await start([host, ...(i ? ["-c"] : []), "-p", "x".repeat(bytes / 10)], folder, turnEnv);
      const turn = await counting(ppc);
      await start([...turn.command, "-c", "-p", "Again"], folder, { ...turnEnv, ...turn.env });
      return turn.count();
    };
    const perByte = ((await costOfTurnAfter(500_000)) - (await costOfTurnAfter(100_000))) / 400_000;
    report(
      `PowerPC instructions per further request byte, ${cipher}`,
      perByte.toFixed(0),
      cipher[0] === "C" ? "60" : "none",
    );
    secure.close();
  }
}

/** `true` is known to change nothing, so the workspace is not watched while it runs. */
async function watching(server) {
  const { folder } = makeTree(1000, 100);
  const costOf = async (command) => {
    const calls = Array.from({ length: 4 }, () => call("bash", { command }));
    server.otherwise = ({ body }) => (body.messages.length === 1 ? reply(...calls) : say("Done."));
    const run = await counting(ppc);
    await start([...run.command, "-p", "Go", "--yes"], folder, { ...environmentFor(server), ...run.env });
    return run.count() / calls.length;
  };
  const millions = ((await costOf("expr 1")) - (await costOf("true"))) / 1e6;
  report("PowerPC instructions to watch 1,000 files during a command", `${millions.toFixed(1)} million`, "none");
}

await execa("cc", ["-O", join(packageRoot, "test/bench/measure.c"), "-o", measure]);
console.log("| Measure | codeosx | Target |\n|---|---|---|");
report("dist/ppc/codeosx", `${statSync(ppc).size.toLocaleString("en")} bytes`, "1,400,000");
for (const part of [readAndGrep, upload, longSession, large, growth, search, instructions, watching]) {
  if (process.env.ONLY && !process.env.ONLY.includes(part.name)) continue;
  const server = await ModelServer.start();
  await part(server);
  server.close();
}
removeScratchDirectories();

import { exec, execFile, execFileSync, execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";

console.log(
  execSync("echo $((1 + 2))").toString(),
  execFileSync("printf", ["%s|", "a b", "$HOME", "é"], { encoding: "utf8" }),
);
const big = "line\n".repeat(60_000);
console.log(spawnSync("cat", { input: big, encoding: "utf8" }).stdout === big);
const mixed = spawnSync("sh", ["-c", 'echo "$WORD"; pwd >&2; exit 4'], {
  env: { WORD: "hi" },
  cwd: "/usr",
  encoding: "utf8",
});
console.log(mixed.status, mixed.signal, mixed.output);
console.log(spawnSync("no-such-program").error?.message, spawnSync("true", { cwd: "missing" }).error?.message);
const late = spawnSync("sleep", ["60"], { timeout: 50 });
console.log(late.status, late.signal, late.error?.message, spawnSync("yes", { maxBuffer: 1000 }).error?.message);
try {
  execSync("echo out; echo bad >&2; exit 2", { stdio: "pipe" });
} catch (error: any) {
  console.log(error.status, JSON.stringify(error.message), `${error.stdout}`);
}
console.log("before");
spawnSync("echo", ["inherited"], { stdio: "inherit" });

const upper = spawn("tr", ["a-z", "A-Z"]);
let text = "";
upper.stdout.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
upper.stdin.write(big);
upper.stdin.end("end");
console.log(await once(upper, "close"), text.length, text.slice(-8));

const sleeper = spawn("sleep", ["60"], { stdio: "ignore" });
console.log(sleeper.kill("SIGKILL"), await once(sleeper, "exit"), sleeper.killed, sleeper.kill());
console.log((await once(spawn("no-such-program"), "error"))[0].message);
for await (const chunk of spawn("echo one", { shell: true }).stdout) console.log(chunk);

await new Promise<void>((resolve) =>
  exec("echo a; echo b >&2; exit 1", (error, stdout, stderr) => {
    console.log(error?.code, JSON.stringify([error?.message, stdout, stderr]));
    resolve();
  }),
);
console.log(await promisify(execFile)("echo", ["promised"]));
await promisify(exec)("exec sleep 60", { timeout: 50 }).catch((error) => console.log(error.killed, error.signal));

const waiting = setInterval(() => {}, 1000);
process.once("SIGUSR2", (signal) => {
  console.log(signal);
  clearInterval(waiting);
});
process.kill(process.pid, "SIGUSR2");

// Measures the job in test/agent/scripts/port-change.ts, done in each way.
// Usage: tsx test/bench/code-mode.ts [HOST_EXECUTABLE]
import { resolve } from "node:path";
import { execa } from "execa";
import { BEFORE, WAYS } from "../agent/scripts/port-change.ts";
import { ModelServer, TEST_KEY } from "../agent/support/model-server.ts";
import { buildAgent } from "../support/build.ts";
import { cleanEnvironment, removeScratchDirectories, scratchDirectory } from "../support/scratch.ts";

const RUNS = 5;
const program = resolve(process.argv[2] ?? (await buildAgent()).path);

async function measure(replies) {
  const server = (await ModelServer.start()).script(...replies);
  const env = cleanEnvironment({ ANTHROPIC_API_KEY: TEST_KEY, ANTHROPIC_BASE_URL: server.url });
  const args = ["-p", "Change the port", "--yes", "--output-format", "stream-json"];
  const { stdout } = await execa(program, args, {
    cwd: scratchDirectory(BEFORE),
    env,
    extendEnv: false,
    stdin: "ignore",
  });
  server.close();
  const calls = stdout.split("\n").flatMap((line) => JSON.parse(line).elapsedMs ?? []);
  const bytes = server.requests.reduce((sum, request) => sum + request.bytes, 0);
  return { requests: server.requests.length, calls: calls.length, bytes, ms: calls.reduce((a, b) => a + b) };
}

for (const [way, replies] of Object.entries(WAYS)) {
  const runs = [];
  for (let i = 0; i < RUNS; i++) runs.push(await measure(replies));
  const { requests, calls, bytes, ms } = runs.sort((a, b) => a.ms - b.ms)[RUNS >> 1];
  console.log(`| ${way} | ${calls} | ${requests} | ${bytes.toLocaleString("en-US")} | ${Math.round(ms)} ms |`);
}
removeScratchDirectories();

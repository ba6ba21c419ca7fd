// One job done twice: change the port in the 30 development configs among 300 JSON files, then run a test command.
import { call, reply, say } from "../support/replies.ts";

const paths = Array.from({ length: 300 }, (_, i) => `services/s${i}/config.json`);
const isDevelopment = (i: number) => i % 10 === 3;

function configs(port: number) {
  const config = (i: number) => ({
    name: `service-${i}`,
    env: isDevelopment(i) ? "development" : "production",
    port: isDevelopment(i) ? port : 3000,
    database: { host: `db${i}.example.invalid`, pool: 10 },
  });
  return Object.fromEntries(paths.map((path, i) => [path, `${JSON.stringify(config(i), null, 2)}\n`]));
}

export const BEFORE = { ...configs(3000), "test.sh": 'test "$(grep -l 4000 services/*/config.json | wc -l)" -eq 30\n' };
export const AFTER = configs(4000);

const targets = paths.filter((_, i) => isDevelopment(i));
const find = call("grep", { pattern: '"env": "development"', glob: "*.json" });
const edits = [{ old_text: '"port": 3000', new_text: '"port": 4000' }];
const reads = targets.map((path) => call("read_file", { path }));
const changes = targets.map((path) => call("edit_file", { path, edits }));
const check = call("bash", { command: "sh test.sh" });

const code = `let changed = 0;
for (const path of await search.glob("services/**/*.json")) {
  const config = JSON.parse(await fs.read(path));
  if (config.env !== "development") continue;
  await fs.write(path, JSON.stringify({ ...config, port: 4000 }, null, 2) + "\\n");
  changed++;
}
return { changed, exitCode: (await bash("sh test.sh")).exitCode };`;

/** The model's replies in each way of doing it. */
export const WAYS = {
  "code mode": [reply(call("code_mode", { code })), say("Done.")],
  "plain tools, a file a reply": [find, ...targets.flatMap((_, i) => [reads[i], changes[i]]), check]
    .map((each) => reply(each))
    .concat(say("Done.")),
  "plain tools, all files in each reply": [reply(find), reply(...reads), reply(...changes), reply(check), say("Done.")],
};

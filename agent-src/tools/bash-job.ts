import { sleep } from "tsc2c:io";
import { integer, number, object, oneOf, optional } from "../schema/schema.ts";
import { findJob } from "../shell/jobs.ts";
import { describeExit, takeOutput } from "../shell/run.ts";
import { defineTool } from "./tool.ts";

const POLL_MS = 100;

export const bashJobTool = defineTool({
  name: "bash_job",
  description: "Read a background job's new output and state, or stop it.",
  input: object({
    id: integer(),
    action: oneOf(["read", "stop"]),
    wait: optional(number("seconds to wait first for it to end", 0, 3600)),
  }),
  summarize: ({ id, action }) => `${action} ${id}`,
  async run({ id, action, wait }, { signal }) {
    const job = findJob(id);
    for (let left = (wait ?? 0) * 1000; left > 0 && job.exit === undefined; left -= POLL_MS)
      await sleep(POLL_MS, signal);
    if (action === "stop") await job.kill();
    return takeOutput(job) + describeExit(job);
  },
});

import { BASH_TIMEOUT } from "../config/core-settings.ts";
import { boolean, number, object, optional, string } from "../schema/schema.ts";
import { startJob } from "../shell/jobs.ts";
import { runInConversation, workingDirectory } from "../shell/run.ts";
import { defineTool } from "./tool.ts";

const MAX_TIMEOUT_SECONDS = 86_400;

export const bashTool = defineTool({
  name: "bash",
  description:
    "Run a command in /bin/sh, with no terminal or input. The working directory carries over to the next command; variables do not. Long output is cut in the middle.",
  input: object({
    command: string(),
    timeout: optional(number("seconds, 30 by default; raise it for builds", 0)),
    background: optional(boolean("start it as a job and return at once; see bash_job")),
  }),
  summarize: ({ command }) => command,
  async run({ command, timeout, background }, context) {
    const { app, conversation, signal } = context;
    if (command.includes("\0")) throw new Error("A command cannot hold a NUL character. Use printf to make one.");
    const directory = workingDirectory(conversation);
    const survey = await app.gate.checkCommand(command, directory, context);
    if (background) {
      const id = startJob(command, directory, () => app.watcher.watchJob(conversation, survey));
      return `Started job ${id}. Read or stop it with bash_job.`;
    }
    const seconds = Math.min(timeout || app.settings.get(BASH_TIMEOUT), MAX_TIMEOUT_SECONDS);
    const stopWatching = app.watcher.watch(conversation, survey);
    try {
      // What it leaves running is watched like a job.
      const options = { leavesNothing: survey.leavesNothing, onGone: app.watcher.watchJob(conversation, survey) };
      return await runInConversation(command, seconds, conversation, signal, options);
    } finally {
      stopWatching();
    }
  },
});

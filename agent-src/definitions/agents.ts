import { PROVIDER } from "../config/core-settings.ts";
import type { AgentProfile } from "../loop/agents.ts";
import type { App } from "../loop/app.ts";
import type { Definition } from "./documents.ts";
import { asText } from "./front-matter.ts";

/** Our tools, by the names that Claude Code and OpenCode have for theirs. */
const TOOLS: Record<string, string | undefined> = {
  read: "read_file",
  write: "write_file",
  edit: "edit_file",
  multiedit: "edit_file",
  ls: "list_directory",
  list: "list_directory",
  glob: "find_files",
  bashoutput: "bash_job",
  webfetch: "web_fetch",
  websearch: "web_search",
  askuserquestion: "ask_user",
  todowrite: "todo*",
};
const MODELS: Record<string, string | undefined> = {
  sonnet: "claude-sonnet-5-6",
  opus: "claude-opus-5-6",
  haiku: "claude-haiku-5-5",
};

/** Reads `Read, Bash(git:*)`, or the same as a YAML list. What a command may do is for the permission rules to say. */
function toolNames(list: string): string[] {
  const words: string[] = list.replace(/\([^)]*\)/g, "").match(/\w[\w*-]*/g) ?? [];
  return words.map((word) => (word.startsWith("mcp__") ? word : (TOOLS[word.toLowerCase()] ?? word.toLowerCase())));
}

function modelOf(given: string, app: App): string | undefined {
  const alias = MODELS[given];
  if (alias !== undefined) return app.settings.get(PROVIDER) === "anthropic" ? alias : undefined;
  return given === "" || given === "inherit" ? undefined : given.replace(/^(anthropic|openai)\//, "");
}

export function agentOf({ name, description, body, fields }: Definition, app: App): AgentProfile {
  const tools = fields.get("tools");
  const list = asText(tools);
  // OpenCode lists switches instead, as in `write: false`, and leaves the other tools on.
  const isSwitches = tools instanceof Map;
  const switchedOff = (list.match(/[\w*-]+(?=: false)/g) ?? []).join(" ");
  const mode = fields.get("mode");
  return {
    name,
    description,
    prompt: body,
    tools: isSwitches || list === "" || list === "*" ? undefined : toolNames(list),
    withoutTools: toolNames(`${asText(fields.get("disallowedTools"))} ${switchedOff}`),
    model: modelOf(asText(fields.get("model")), app),
    mode: mode === "subagent" ? mode : mode === "primary" ? "main" : "both",
  };
}

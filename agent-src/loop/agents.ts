import { matchesName } from "../permissions/rules.ts";

export interface AgentProfile {
  readonly name: string;
  /** Tells the model, or the user, when to choose it. */
  readonly description: string;
  readonly prompt: string;
  /** The names of its tools, which may end with `*`. Absent means all. */
  readonly tools?: readonly string[];
  readonly withoutTools?: readonly string[];
  readonly model?: string;
  /** Whether the user may talk to it, `task` may start it, or both. */
  readonly mode: "main" | "subagent" | "both";
}

export const BUILD_AGENT: AgentProfile = {
  name: "build",
  description: "makes changes, with every tool",
  prompt: "You are the build agent: carry the work through with any tool.",
  mode: "main",
};

export const BUILT_IN_AGENTS: readonly AgentProfile[] = [
  BUILD_AGENT,
  {
    name: "plan",
    description: "studies the code and proposes a plan, read-only",
    prompt: "You are the plan agent: you cannot change files or run commands. Study the code and propose a plan.",
    tools: ["read_file", "list_directory", "grep", "find_files", "ask_user"],
    mode: "both",
  },
  {
    name: "explore",
    description: "finds things in the code, read-only",
    prompt: "You are the explore agent: you can only search and read. Answer with paths and line numbers.",
    tools: ["grep", "find_files", "read_file"],
    mode: "both",
  },
  {
    name: "general",
    description: "does a self-contained job, with every tool",
    prompt: "Carry the job through with any tool.",
    mode: "subagent",
  },
];

export function hasTool(agent: AgentProfile, name: string): boolean {
  const fits = (pattern: string): boolean => matchesName(pattern, name);
  return (agent.tools?.some(fits) ?? true) && !agent.withoutTools?.some(fits);
}

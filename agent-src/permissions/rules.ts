import { UsageError } from "../errors.ts";
import { isInside } from "../files/paths.ts";
import { parseCommand } from "./shell-words.ts";

/** "fetch" takes a host, and "tool" the name of a tool that the other kinds do not cover, such as an MCP tool. */
export type RuleKind = "bash" | "read" | "edit" | "fetch" | "tool";

export interface Rule {
  kind: RuleKind;
  /** The first words of a command, a real path, a host or a name. Empty matches everything of its kind. */
  prefix: string;
}

/** Reads `bash(make test)`, `edit(../lib)` or plain `read`. `realPath` resolves the path of a file rule. */
export function parseRule(text: string, realPath: (path: string) => string): Rule {
  const match = /^(bash|read|edit|fetch|tool)(?:\((.*)\))?$/is.exec(text.trim());
  if (match === null) {
    throw new UsageError(
      `"${text}" is not a rule. Write bash(COMMAND), read(PATH), edit(PATH), fetch(HOST) or tool(NAME).`,
    );
  }
  const kind = match[1].toLowerCase() as RuleKind;
  // Every rule is a prefix, so the wildcards that other agents' rules end with add nothing.
  const prefix = (match[2] ?? "").replace(/(^|[: /])\*+$/, "").trim();
  if (kind !== "read" && kind !== "edit") return { kind, prefix };
  if (prefix.includes("*")) throw new UsageError(`The rule "${text}" must name a file or folder, without wildcards.`);
  return { kind, prefix: prefix === "" ? "" : realPath(prefix) };
}

export function matchesWords(rule: Rule, words: readonly string[]): boolean {
  if (rule.kind !== "bash") return false;
  const { parts } = parseCommand(rule.prefix);
  return parts.length === 0 || (parts.length === 1 && parts[0].words.every((word, i) => word === words[i]));
}

export function matchesPath(rule: Rule, path: string): boolean {
  return rule.prefix === "" || isInside(path, rule.prefix);
}

/** A name may end with `*`, and a host may start with it. */
export function matchesName({ prefix }: Rule, name: string): boolean {
  if (prefix.endsWith("*")) return name.startsWith(prefix.slice(0, -1));
  return prefix.startsWith("*") ? name.endsWith(prefix.slice(1)) : prefix === "" || prefix === name;
}

/** Programs whose name alone says nothing about what they will do, or that destroy. */
const OPEN_ENDED =
  /^(\w*sh|sudo|su|env|exec|eval|\.|source|xargs|find|awk|sed|perl|python[\d.]*|ruby|node|npx|osascript|nohup|nice|time|timeout|command|rm|mv|dd|chmod|curl|if|then|else|for|while|do|\{|!|\w+=.*)$/;
const HAS_SUBCOMMANDS = /^(git|cvs|svn|hg|npm|yarn|pnpm|cargo|go|pip\d?|brew|port|fink|docker|defaults)$/;

/** The prefix that "always" should allow for a simple command. */
export function suggestPrefix(words: readonly string[]): string {
  const program = words[0].slice(words[0].lastIndexOf("/") + 1);
  let count = OPEN_ENDED.test(program) ? words.length : 1;
  if (HAS_SUBCOMMANDS.test(program)) count = words[1]?.startsWith("-") ? words.length : 2;
  return words.slice(0, count).map(quoteWord).join(" ");
}

export function quoteWord(word: string): string {
  return /^[\w./:=+,@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

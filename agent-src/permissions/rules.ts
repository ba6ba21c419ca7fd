import { UsageError } from "../errors.ts";
import { isInside } from "../files/paths.ts";
import { parseCommand, quoteWord } from "./shell-words.ts";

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
  // Every rule is a prefix, so a wildcard that stands alone at its end, as in other agents' rules, adds nothing.
  const prefix = (match[2] ?? "").replace(/(^|[: /])\*+$/, "").trim();
  // A deny rule that could never match would leave the user believing that they are protected.
  const misfit = (what: string): Error => new UsageError(`The rule "${text}" must name ${what}.`);
  if (kind === "tool" || prefix === "") return { kind, prefix };
  if (kind === "bash") {
    if (parseCommand(prefix).parts.length > 1) throw misfit("the start of one simple command");
    return { kind, prefix };
  }
  if (kind === "fetch") {
    if (/[:/\s]/.test(prefix)) throw misfit("a host alone, such as example.com or *.example.com");
    return { kind, prefix: prefix.toLowerCase().replace(/\.$/, "") };
  }
  if (prefix.includes("*")) throw misfit("a file or folder, without wildcards");
  return { kind, prefix: realPath(prefix) };
}

/** The rule's last word may end with `*`, as in `bash(git push*)`. */
export function matchesWords({ kind, prefix }: Rule, words: readonly string[]): boolean {
  if (kind !== "bash") return false;
  const { parts } = parseCommand(prefix);
  if (parts.length === 0) return true;
  const wanted = parts[0].words;
  const openAt = prefix.endsWith("*") ? wanted.length - 1 : -1;
  return wanted.every(
    (word, i) => i < words.length && (i === openAt ? matchesName(word, words[i]) : word === words[i]),
  );
}

export function matchesPath(rule: Rule, path: string): boolean {
  return rule.prefix === "" || isInside(path, rule.prefix);
}

/** A pattern may end with `*`, as for tools, or start with it, as for hosts. */
export function matchesName(pattern: string, name: string): boolean {
  if (pattern.endsWith("*")) return name.startsWith(pattern.slice(0, -1));
  return pattern.startsWith("*") ? name.endsWith(pattern.slice(1)) : pattern === "" || pattern === name;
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

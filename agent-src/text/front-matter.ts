// Front matter is YAML. Many published files are not quite, as in `description: Use when: asked`, and other agents load
// them all the same. So when the whole does not parse, each key at the margin is read alone, and a value that still
// does not parse is taken as text. A restriction is never guessed at: the definition is refused instead.

import { messageOf } from "../errors.ts";
import { parseYaml, type YamlMap, type YamlValue } from "./yaml.ts";

const TOOL_LISTS = ["tools", "disallowedtools", "allowedtools"];
const IS_FOR_USER_ONLY = "disable-model-invocation";
const RESTRICTIONS = [...TOOL_LISTS, "disablemodelinvocation", "permission", "permissions", "permissionmode", "mode"];
/** Names, which may hold stars and be followed by a pattern in brackets, as in `*` and `Bash(npm run: *)`. */
const LOOSE_TOOL_LIST = /^([\w*, -]|\([^()]*\))+(?= #|$)/;

/** A field that is meant as text. YAML takes some for more: `argument-hint: [file]` is a list. */
export function asText(value: YamlValue | undefined): string {
  if (Array.isArray(value)) return `[${value.map(asText).join(", ")}]`;
  if (value instanceof Map) return [...value].map(([key, item]) => `${key}: ${asText(item)}`).join(", ");
  return String(value ?? "");
}

/** `disallowedTools`, `disallowed-tools` and `disallowed_tools` are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

function unreadable(key: string, cause: string): Error {
  return new Error(`its ${key} cannot be read (${cause})`);
}

/** A restriction that is indented by mistake, or written in a form that we lack, must not vanish into a text. */
function refuseHiddenRestrictions(lines: string[], cause: string): void {
  for (const line of lines) {
    if (line.startsWith("<<")) throw unreadable("front matter", cause);
    const keys = /^[{?]/.test(line) ? line.match(/[\w-]+/g) : /^[^\w#]*(\w[\w-]*)["']?\s*[:=]/.exec(line);
    const hidden = keys?.find((key) => RESTRICTIONS.includes(plainKey(key)));
    if (hidden !== undefined) throw unreadable(hidden, cause);
  }
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

/** `text` is all that follows the key's colon, up to the next key at the margin. */
function looseValue(key: string, text: string): YamlValue {
  try {
    const entry = parseYaml(`key: ${text}`);
    if (entry instanceof Map && entry.size === 1) return entry.get("key") ?? null;
    throw new Error("unexpected text");
  } catch (error) {
    const lines = linesOf(text);
    refuseHiddenRestrictions(lines.slice(1), messageOf(error));
    const joined = lines.filter((line) => line !== "" && line[0] !== "#").join(" ");
    if (!RESTRICTIONS.includes(plainKey(key))) return joined.replace(/^(["'])(.*)\1$|^[|>][+-]? /, "$2");
    const names = TOOL_LISTS.includes(plainKey(key)) && joined === lines[0] ? LOOSE_TOOL_LIST.exec(joined) : null;
    if (names === null) throw unreadable(key, messageOf(error));
    return names[0];
  }
}

function looseFields(header: string): YamlMap {
  const fields: YamlMap = new Map();
  // What comes before the first key, and then each key and its text.
  const pieces = `\n${header}`.split(/\n["']?(\w[\w-]*)["']? *:/);
  refuseHiddenRestrictions(linesOf(pieces[0]), "it is not valid YAML");
  for (let i = 1; i < pieces.length; i += 2) {
    const key = pieces[i];
    if (fields.has(key) && RESTRICTIONS.includes(plainKey(key))) throw unreadable(key, "it is given twice");
    fields.set(key, looseValue(key, pieces[i + 1]));
  }
  return fields;
}

function isToolList(value: YamlValue): boolean {
  if (Array.isArray(value)) return value.every((name) => typeof name === "string");
  if (value instanceof Map) return [...value.values()].every((isOn) => typeof isOn === "boolean");
  return value === null || typeof value === "string";
}

/**
 * Throws if a restriction cannot be read. A list of tools is then text, a list of names, a map of switches or null, and
 * `disable-model-invocation` is a boolean.
 */
export function parseFrontMatter(written: string): YamlMap {
  // Option-Space types a no-break space, after which YAML would take a comment for more names.
  const header = written.replaceAll("\u00a0", " ");
  let whole: YamlValue = null;
  try {
    whole = parseYaml(header);
  } catch {
    // It is read key by key instead.
  }
  const fields = whole instanceof Map ? whole : looseFields(header);
  for (const [key, value] of fields) {
    if (TOOL_LISTS.includes(plainKey(key)) && !isToolList(value)) throw unreadable(key, "it is not a list of names");
  }
  if (fields.has(IS_FOR_USER_ONLY)) {
    const answer = asText(fields.get(IS_FOR_USER_ONLY)).toLowerCase();
    const isOn = ["true", "yes", "on", "1"].includes(answer);
    if (!isOn && !["false", "no", "off", "0", ""].includes(answer)) {
      throw unreadable(IS_FOR_USER_ONLY, "it is not true or false");
    }
    fields.set(IS_FOR_USER_ONLY, isOn);
  }
  return fields;
}

/** A Markdown file's front matter, if it has any, and the rest. Throws as `parseFrontMatter` does. */
export function splitFrontMatter(text: string): { fields: YamlMap; body: string } {
  const header = /^\s*---[ \t]*(?:#.*)?\n([\s\S]*?)^(?:---|\.\.\.)[ \t]*$/my.exec(text);
  if (header === null && /^\s*---[ \t]*(#.*)?\n/.test(text)) throw new Error("its front matter has no closing ---");
  return { fields: parseFrontMatter(header?.[1] ?? ""), body: text.slice(header?.[0].length ?? 0).trim() };
}

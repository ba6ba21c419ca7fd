// The parsers of codeosx. Nothing here touches a file or starts a command.
import { JsoncDocument } from "../../../agent-src/config/jsonc.ts";
import { UsageError } from "../../../agent-src/errors.ts";
import {
  callbackQuery,
  codeIn,
  parseAuthority,
  parseChallenge,
  parseClient,
  parseResource,
  parseTokens,
} from "../../../agent-src/features/mcp/oauth/documents.ts";
import { fromOpenCode } from "../../../agent-src/features/sharing/opencode.ts";
import { type Entry, rebuild, recordsIn } from "../../../agent-src/features/sharing/transcript.ts";
import { htmlToText } from "../../../agent-src/features/web/html.ts";
import { parseEnvelope, parsePrompt, parseSetUp } from "../../../agent-src/front-ends/acp/input.ts";
import { answersIn, approvalIn } from "../../../agent-src/front-ends/acp/questions.ts";
import { parseUserMessage } from "../../../agent-src/front-ends/cli/streamed-input.ts";
import { MarkdownStream } from "../../../agent-src/front-ends/terminal/markdown/stream.ts";
import { LineSplitter } from "../../../agent-src/net/lines.ts";
import { RpcError } from "../../../agent-src/net/rpc.ts";
import { EventParser } from "../../../agent-src/net/sse.ts";
import { CommandPattern } from "../../../agent-src/permissions/command-pattern.ts";
import { operandsOf } from "../../../agent-src/permissions/operands.ts";
import { harmlessPrefixLength, unwrap } from "../../../agent-src/permissions/programs.ts";
import { parseCommand, textsOf } from "../../../agent-src/permissions/shell-words.ts";
import { foreignSchema } from "../../../agent-src/schema/foreign.ts";
import { ForeignValidator } from "../../../agent-src/schema/foreign-validator.ts";
import { isRecord } from "../../../agent-src/schema/validate.ts";
import { asText, parseFrontMatter } from "../../../agent-src/text/front-matter.ts";
import { Glob } from "../../../agent-src/text/glob.ts";
import { parseJson } from "../../../agent-src/text/json.ts";
import { parseYaml } from "../../../agent-src/text/yaml.ts";
import { allowRefusal, ensure, fuzz, splitFirstLine, textOf } from "./fuzz.ts";

function parseEvents(bytes: Uint8Array, step: number): string {
  const parser = new EventParser();
  let events = "";
  for (let at = 0; at < bytes.length; at += step) {
    for (const { name, id, data } of parser.push(bytes.subarray(at, at + step))) events += `${name}\n${id}\n${data}\n`;
  }
  return events;
}

function sse(bytes: Uint8Array): void {
  ensure(parseEvents(bytes, bytes.length) === parseEvents(bytes, 3), "splitting a stream changes nothing");
}

/** The input is a pattern and a path, a line each. */
function glob(bytes: Uint8Array): void {
  const [pattern, path] = splitFirstLine(textOf(bytes));
  const slash = path.lastIndexOf("/");
  try {
    const compiled = new Glob(pattern);
    const isReached = slash < 0 || compiled.mayMatchBelow(path.slice(0, slash));
    ensure(!compiled.matches(path, path.slice(slash + 1)) || isReached, "the folder of a match is entered");
  } catch (error) {
    allowRefusal(error);
  }
}

function hasOnlyOurSequences(row: string): boolean {
  for (let i = 0; i < row.length; i++) {
    const unit = row.charCodeAt(i);
    if (unit === 0x1b ? !/^\[[\d;]+m/.test(row.slice(i + 1, i + 12)) : (unit & ~0x80) < 0x20) return false;
  }
  return true;
}

/** The first two bytes are the terminal's width and the size of the pieces. */
function markdown(bytes: Uint8Array): void {
  if (bytes.length < 2) return;
  const stream = new MarkdownStream(1 + bytes[0], "");
  const step = 1 + bytes[1];
  const text = textOf(bytes.subarray(2));
  const rows: string[] = [];
  for (let at = 0; at < text.length; at += step)
    rows.push(...stream.push(text.slice(at, at + step)), ...stream.preview());
  ensure(rows.concat(stream.end()).every(hasOnlyOurSequences), "text cannot drive the terminal");
}

function html(bytes: Uint8Array): void {
  htmlToText(textOf(bytes), "https://a.test/b/c?d", 100_000);
}

function configuration(bytes: Uint8Array): void {
  const text = textOf(bytes);
  const strict = parseJson(text);
  try {
    const document = new JsoncDocument("config.json", text);
    document.fault("hooks.before_tool[0]", "is wrong");
    ensure(strict === undefined || JSON.stringify(document.value) === JSON.stringify(strict), "JSON means the same");
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

function yaml(bytes: Uint8Array): void {
  try {
    asText(parseFrontMatter(textOf(bytes)));
    // Front matter takes any error for a refusal, so the reader is also called alone.
    parseYaml(textOf(bytes));
  } catch (error) {
    allowRefusal(error);
  }
}

function idsIn(entry: Entry | undefined, type: "tool_use" | "tool_result"): string {
  let ids = "";
  for (const block of entry?.content ?? []) {
    if (block.type === type) ids += `${block.type === "tool_use" ? block.id : block.tool_use_id} `;
  }
  return ids;
}

function imports(bytes: Uint8Array): void {
  const document = parseJson(textOf(bytes));
  if (!isRecord(document)) return;
  try {
    const messages = recordsIn(document.messages);
    const { entries } = rebuild(isRecord(document.info) ? fromOpenCode(document.info, messages) : messages);
    ensure(entries.length === 0 || entries[0].role === "user", "the user speaks first");
    entries.forEach((entry, index) => {
      ensure(entry.content.length > 0, "no message is empty");
      ensure(idsIn(entry, "tool_use") === idsIn(entries.at(index + 1), "tool_result"), "each call has its result");
    });
  } catch (error) {
    allowRefusal(error);
  }
}

function shell(bytes: Uint8Array): void {
  const command = textOf(bytes);
  const rule = new CommandPattern(command.slice(0, 24), true, {});
  for (const { words } of parseCommand(command, { HOME: "/h" }).parts) {
    const written = textsOf(words);
    rule.restricts(written, command);
    harmlessPrefixLength(written);
    const plain = unwrap(written);
    if (plain.length > 0)
      ensure(
        operandsOf(plain, "/w", false).candidates.every((i) => i < plain.length),
        "an operand is a word",
      );
  }
}

function splitLines(bytes: Uint8Array, step: number): string[] {
  const splitter = new LineSplitter(1000);
  const lines: string[] = [];
  for (let at = 0; at < bytes.length; at += step) lines.push(...splitter.push(bytes.subarray(at, at + step)));
  return lines.concat(splitter.push(undefined));
}

function acp(bytes: Uint8Array): void {
  const lines = splitLines(bytes, bytes.length);
  ensure(lines.join("\n") === splitLines(bytes, 3).join("\n"), "splitting a stream changes nothing");
  for (const line of lines) {
    try {
      const { method, params, whole } = parseEnvelope(line);
      if (method === undefined) {
        answersIn(whole.result);
        const answer = approvalIn(whole.result, { question: "", subject: "" });
        ensure(answer === "no" || answer === "once", "only an answer that was offered counts");
      } else if (method === "session/prompt") {
        const { text, attachments, sources } = parsePrompt(params);
        ensure(
          text.trim() !== "" && sources.length === attachments.length,
          "a prompt has text, and a source for each part",
        );
      } else ensure(parseSetUp(params).folder.startsWith("/"), "a session's folder is absolute");
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
    }
  }
}

function streamedInput(bytes: Uint8Array): void {
  try {
    ensure(parseUserMessage(textOf(bytes)).text.trim() !== "", "a prompt has text");
  } catch (error) {
    allowRefusal(error);
  }
}

/** The input is a schema and a value, a line each. */
function jsonSchema(bytes: Uint8Array): void {
  const [schema, value] = splitFirstLine(textOf(bytes));
  try {
    new ForeignValidator(parseJson(schema)).findMismatch(parseJson(value) ?? null);
  } catch (error) {
    allowRefusal(error);
  }
}

function toolSchema(bytes: Uint8Array): void {
  const keys = Object.keys(foreignSchema(parseJson(textOf(bytes))).json.properties ?? {});
  ensure(
    keys.every((key) => /^[\w.-]{1,64}$/.test(key)),
    "every key is one that the service takes",
  );
}

/** The input is a header or a pasted address, and then a document. */
function oauth(bytes: Uint8Array): void {
  const [line, rest] = splitFirstLine(textOf(bytes));
  const document = parseJson(rest);
  const attempt = (read: () => void): void => {
    try {
      read();
    } catch (error) {
      allowRefusal(error);
    }
  };
  parseChallenge(line);
  attempt(() => {
    const { resource } = parseResource(document, new URL("https://s.test/mcp"));
    ensure(new URL(resource).origin === "https://s.test", "a token is asked only for the server itself");
  });
  attempt(() => ensure(/^[!-~]+$/.test(parseTokens(document, 0).access), "a token fits in a header"));
  attempt(() => {
    const authority = parseAuthority(document, "https://id.test", true);
    const query = callbackQuery(line, "s");
    if (query) ensure(codeIn(query, authority) !== "", "a code is not empty");
    parseClient(document, authority);
  });
}

await fuzz({
  oauth,
  toolSchema,
  acp,
  streamedInput,
  jsonSchema,
  sse,
  glob,
  markdown,
  html,
  configuration,
  yaml,
  imports,
  shell,
});

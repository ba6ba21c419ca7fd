import { closeSync, openSync, unlinkSync } from "node:fs";
import { encodeUtf8 } from "tsc2c:bytes";
import { PASSWORD_VARIABLE } from "../../config/keys.ts";
import { PRIVATE_FILE } from "../../config/state-folder.ts";
import { messageOf } from "../../errors.ts";
import { writeAll } from "../../files/drafts.ts";
import { absolutePath, shownPath } from "../../files/paths.ts";
import { readSettingsText } from "../../files/small-text.ts";
import type { CommandContext, Feature } from "../../loop/feature.ts";
import { isRecord } from "../../schema/validate.ts";
import type { Session } from "../../sessions/session.ts";
import { splitArguments } from "../../text/arguments.ts";
import { oneLine, plural } from "../../text/format.ts";
import { parseJson } from "../../text/json.ts";
import { redact } from "../../text/redact.ts";
import { fromOpenCode } from "./opencode.ts";
import { SEALED_FORMAT, sealText, unsealText } from "./sealed.ts";
import { FORMAT, type Rebuilt, rebuild, recordsIn, type Writer, writeJson, writeMarkdown } from "./transcript.ts";

const MAX_IMPORT_BYTES = 32 * 1024 * 1024;
const BATCH_LENGTH = 32 * 1024;
const ENCRYPT = "--encrypt";

async function askPassword(questions: string[], { app, signal }: CommandContext): Promise<string> {
  const given = process.env[PASSWORD_VARIABLE];
  if (given) return given;
  const answers: string[] = [];
  for (const question of questions) {
    const answer = await app.ask({ question, secret: true }, signal);
    if (answer === undefined) throw new Error(`A password is needed. With -p, put it in ${PASSWORD_VARIABLE}`);
    if (answers.push(answer[0]) > 1 && answer[0] !== answers[0]) throw new Error("The passwords differ");
  }
  return answers[0];
}

/** Leaves no file if the export fails, since a part of one could pass for the whole. */
function writeNewFile(path: string, produce: (write: Writer) => void): void {
  const descriptor = openSync(path, "wx", PRIVATE_FILE);
  let pending = "";
  const flush = (): void => {
    writeAll(descriptor, encodeUtf8(pending));
    pending = "";
  };
  try {
    produce((text: string): void => {
      pending += text;
      if (pending.length >= BATCH_LENGTH) flush();
    });
    flush();
  } catch (error) {
    unlinkSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** One seal covers all of an encrypted export. */
function wholeJson(session: Session): string {
  let json = "";
  writeJson(session, (text: string): void => {
    json += text;
  });
  return json;
}

async function exportSession(argument: string, context: CommandContext): Promise<void> {
  const { app, conversation } = context;
  const { session } = conversation;
  const words = splitArguments(argument);
  const names = words.filter((word) => word !== ENCRYPT);
  // A mistyped --encrypt must not write the session in the clear.
  if (names.some((word) => word.startsWith("-"))) throw new Error(`Usage: /export [FILE] [${ENCRYPT}]`);
  if (session.head === 0) throw new Error("There is nothing to export. Add -c or --session to choose a session.");
  const path = absolutePath(names.join(" ") || `codeosx-${session.id}.json`, app.workspace, app.home);
  const isMarkdown = /\.(md|markdown)$/i.test(path);
  if (isMarkdown && words.includes(ENCRYPT)) throw new Error("Only a JSON export can be encrypted.");
  if (app.fs.stat(path) !== undefined) throw new Error(`${path} exists already. Choose another name.`);
  const password = words.includes(ENCRYPT) ? await askPassword(["Password?", "The same again?"], context) : undefined;
  writeNewFile(path, (write: Writer): void => {
    if (isMarkdown) writeMarkdown(session, write);
    else if (password === undefined) writeJson(session, write);
    else write(sealText(wholeJson(session), password));
  });
  context.print(`Exported ${plural(session.head, "message")} to ${shownPath(path, app.workspace)}.`);
}

async function readExport(path: string, context: CommandContext): Promise<Rebuilt & { title: unknown }> {
  let document = parseJson(readSettingsText(context.app.fs, path, MAX_IMPORT_BYTES));
  if (isRecord(document) && document.format === SEALED_FORMAT) {
    document = parseJson(unsealText(document, await askPassword(["Password?"], context)));
  }
  if (!isRecord(document)) throw new Error("it is not a whole JSON export");
  const { format, title, info, messages } = document;
  if (format === FORMAT) return { title, ...rebuild(recordsIn(messages)) };
  if (!isRecord(info)) throw new Error("it is an export of neither OpenCode nor this version of codeosx");
  return { title: info.title, ...rebuild(fromOpenCode(info, recordsIn(messages))) };
}

async function importSession(argument: string, context: CommandContext): Promise<void> {
  const { app } = context;
  if (argument === "") throw new Error("Usage: /import FILE");
  const path = absolutePath(splitArguments(argument).join(" "), app.workspace, app.home);
  // The file chooses neither the agent nor the provider.
  const fresh = context.conversation.startAfresh();
  const { session, history, provider } = fresh;
  // Even with -p it is imported to be continued, so `--continue` must not pass over it.
  session.state.isScripted = undefined;
  try {
    const { title, entries, leftOut } = await readExport(path, context);
    if (entries.length === 0) throw new Error("it has no messages");
    session.title = oneLine(redact(String(title ?? "Imported")), 200);
    app.store.database.transaction(() => {
      for (const { kind, role, content } of entries) history.append({ role, content }, kind, provider, (): void => {});
    });
    if (leftOut > 0) app.notice(`Left out ${plural(leftOut, "part")} that codeosx cannot read.`);
  } catch (error) {
    throw new Error(`${path} was not imported: ${messageOf(error)}.`);
  }
  context.switchTo(fresh);
  context.print(`Imported "${session.title}" (${plural(session.head, "message")}) as ${session.id}.`);
}

export const sharingFeature: Feature = {
  commands: () => [
    {
      name: "export",
      usage: "[FILE]",
      description: `write this session as .json or .md; ${ENCRYPT}`,
      run: exportSession,
    },
    { name: "import", usage: "FILE", description: "continue an export of codeosx or OpenCode", run: importSession },
  ],
};

import { messageOf } from "../errors.ts";
import { MAX_FILE_BYTES } from "../files/access.ts";
import { diffTexts } from "../files/diff.ts";
import type { FileSystem } from "../files/file-system.ts";
import { shownPath } from "../files/paths.ts";
import type { Conversation } from "../loop/conversation.ts";
import { type Change, type Contents, changesBetween, replay } from "./changes.ts";
import { DROP_THINKING } from "./history.ts";

function contentsOf(fs: FileSystem, path: string): Contents {
  const info = fs.stat(path);
  const isSameFile = fs.realPath(path) === path && (info === undefined || info.kind === "file");
  if (!isSameFile || (info?.size ?? 0) > MAX_FILE_BYTES) throw new Error("it has changed since");
  return info && fs.read(path);
}

function moveFile(
  { app, seenFiles }: Conversation,
  path: string,
  changes: Change[],
  direction: "undo" | "redo",
): string {
  const name = shownPath(path, app.workspace);
  try {
    const current = contentsOf(app.fs, path);
    const { contents, isComplete } = replay(current, changes, direction);
    if (!isComplete) throw new Error("it has changed since");
    if (contents === undefined) {
      if (current !== undefined) app.fs.remove(path);
      return `Removed ${name}`;
    }
    if (contents !== current) app.fs.write(path, contents);
    const info = app.fs.stat(path);
    if (info) seenFiles.note(path, info, () => contents);
    return `Restored ${name}`;
  } catch (error) {
    return `Left ${name} alone: ${messageOf(error)}`;
  }
}

/** Moves the conversation to another head, and the files with it. Returns a line about each file. */
export function moveHead(conversation: Conversation, head: number): string[] {
  const { session, history } = conversation;
  const direction = head < session.head ? "undo" : "redo";
  const changes = changesBetween(session, Math.min(head, session.head) + 1, Math.max(head, session.head));
  // The files go first: should a crash follow, repeating the command finds them moved and goes on.
  const report = [...changes].map(([path, ofFile]) => moveFile(conversation, path, ofFile, direction));
  const start = history.start;
  session.commit(() => {
    session.head = head;
    session.state.countedTokens = 0;
    if (session.state.announcedAgent !== "") session.state.announcedAgent = "?";
    conversation.seenFiles.save();
  });
  conversation.notes.length = 0;
  for (const line of report)
    if (line.startsWith("Left")) conversation.notes.push(`The user ran /${direction}. ${line}.`);
  history.reload();
  // The other side of a compaction had another system prompt, and perhaps another provider.
  if (history.start !== start) history.reencode(conversation.provider, DROP_THINKING);
  return report;
}

/** A unified diff of what the file tools have changed in a session. */
export function sessionDiff({ app, session }: Conversation): string {
  const decoder = new TextDecoder();
  let text = "";
  for (const [path, changes] of changesBetween(session, 0, session.head)) {
    const name = shownPath(path, app.workspace);
    try {
      const current = contentsOf(app.fs, path);
      const { contents, isComplete } = replay(current, changes, "undo");
      const hunks = diffTexts(contents ? decoder.decode(contents) : "", current ? decoder.decode(current) : "").text;
      if (hunks !== "") text += `--- ${contents ? name : "/dev/null"}\n+++ ${name}\n${hunks}`;
      if (!isComplete) text += `${name} was also changed in another way; edits before that are not shown.\n`;
    } catch (error) {
      text += `${name} is not shown: ${messageOf(error)}.\n`;
    }
  }
  return text;
}

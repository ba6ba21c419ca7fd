// How tools and scripts reach files: through the gate, and with every change recorded for /undo.

import { encodeUtf8, equalBytes, findBytes } from "tsc2c:bytes";
import { FILE_ENCODING } from "../config/core-settings.ts";
import { REDACTED } from "../config/keys.ts";
import { messageOf } from "../errors.ts";
import type { Access } from "../permissions/gate.ts";
import { holdsSecret, recordChange } from "../sessions/changes.ts";
import { formatBytes } from "../text/format.ts";
import type { ToolContext } from "../tools/tool.ts";
import { type Diff, diffTexts } from "./diff.ts";
import { Document } from "./document.ts";
import { HalfWritten } from "./drafts.ts";
import type { Edit } from "./edits.ts";
import type { FileInfo } from "./file-system.ts";
import { absolutePath, shownPath, withNameBytes } from "./paths.ts";

export const MAX_FILE_BYTES = 10 * 1024 * 1024;
/** A diff of anything larger would take a small machine's memory, and nobody would read it. */
const MAX_DIFFED_BYTES = 1024 * 1024;

/** A path that the gate has let through. */
export interface Target {
  /** The real path, and how to name it in a message. */
  path: string;
  name: string;
  info: FileInfo | undefined;
}

export interface Written {
  target: Target;
  isNew: boolean;
  isChanged: boolean;
  /** Undefined for a large file. */
  diff(): Diff | undefined;
}

export async function reach(given: string, access: Access, context: ToolContext): Promise<Target> {
  const { fs, workspace, home, gate } = context.app;
  const literal = absolutePath(given, workspace, home);
  const path = fs.realPath(literal.includes("\\x") && !fs.stat(literal) ? withNameBytes(literal) : literal);
  await gate.checkFile(access, path, context);
  return { path, name: shownPath(path, workspace), info: fs.stat(path) };
}

/** Throws unless the target is a regular file. */
export function fileInfoOf({ name, info }: Target): FileInfo {
  if (info === undefined) throw new Error(`${name} does not exist. Look for it with find_files.`);
  if (info.kind === "directory") throw new Error(`${name} is a directory. Name a file in it.`);
  if (info.kind !== "file") throw new Error(`${name} is a device, pipe or socket, not a regular file.`);
  return info;
}

export function encodingFor(given: string | undefined, context: ToolContext): string | undefined {
  return given ?? context.app.settings.get(FILE_ENCODING);
}

/** Records that the conversation knows the file as it is now. */
export function noteSeen(target: Target, { app, conversation }: ToolContext): void {
  conversation.seenFiles.note(target.path, fileInfoOf(target), () => app.fs.read(target.path));
}

export function readWhole(target: Target, context: ToolContext): Uint8Array {
  if (fileInfoOf(target).size > MAX_FILE_BYTES) {
    throw new Error(`${target.name} is larger than ${formatBytes(MAX_FILE_BYTES)}. Work on it with bash.`);
  }
  return context.app.fs.read(target.path);
}

/** Reads, changes and writes with no wait in between, so that writes to one file can never interleave. */
function rewrite(
  target: Target,
  encoding: string | undefined,
  context: ToolContext,
  change: (document: Document) => Uint8Array,
): Written {
  const { app, conversation } = context;
  const { path, name } = target;
  target.info = app.fs.stat(path);
  const old = target.info && readWhole(target, context);
  if (target.info && old && conversation.seenFiles.hasChanged(path, target.info, old)) {
    throw new Error(`${name} has changed since you read it. Read it again, then redo the change. Nothing was written.`);
  }
  const encodingName = encodingFor(encoding, context);
  const document = new Document(old ?? new Uint8Array(0), encodingName);
  const bytes = change(document);
  if (bytes.length > MAX_FILE_BYTES)
    throw new Error(`A file can be written up to ${formatBytes(MAX_FILE_BYTES)} only.`);
  if (old && holdsSecret(old) && findBytes(bytes, encodeUtf8(REDACTED), 0) >= 0) {
    throw new Error(`${name} holds a key, which you see as ${REDACTED}. Use edit_file, and leave that line alone.`);
  }
  const isChanged = old === undefined || !equalBytes(old, bytes);
  if (isChanged) {
    recordChange(conversation.root.session, path, old, bytes);
    try {
      app.fs.write(path, bytes);
    } catch (error) {
      if (error instanceof HalfWritten) throw error;
      throw new Error(`${name} could not be written, and is as it was: ${messageOf(error)}`);
    }
    target.info = app.fs.stat(path);
  }
  conversation.seenFiles.note(path, fileInfoOf(target), () => bytes);
  const diff = (): Diff | undefined =>
    Math.max(old?.length ?? 0, bytes.length) > MAX_DIFFED_BYTES
      ? undefined
      : diffTexts(document.text, new Document(bytes, encodingName).text);
  return { target, isNew: old === undefined, isChanged, diff };
}

export async function writeText(
  path: string,
  content: string,
  encoding: string | undefined,
  context: ToolContext,
): Promise<Written> {
  return rewrite(await reach(path, "edit", context), encoding, context, (document) => document.rewritten(content));
}

export async function editText(
  path: string,
  edits: readonly Edit[],
  encoding: string | undefined,
  context: ToolContext,
): Promise<Written> {
  if (edits.length === 0) throw new Error("edits is empty. Give at least one {old_text, new_text}.");
  const target = await reach(path, "edit", context);
  fileInfoOf(target);
  return rewrite(target, encoding, context, (document) => document.edited(edits));
}

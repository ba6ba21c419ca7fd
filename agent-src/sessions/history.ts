// A session's messages. Each is encoded for the provider once, when it is stored; after that its bytes go from the
// database to the socket without being parsed, and only a list of batches stays in memory.

import { Buffer } from "node:buffer";
import { concatBytes, encodeUtf8 } from "tsc2c:bytes";
import {
  type Block,
  isThinking,
  type Message,
  type TextBlock,
  type ToolChangesBlock,
  textBlock,
} from "../providers/messages.ts";
import type { EncodedHistory, Provider, Thread } from "../providers/provider.ts";
import { encodeJson } from "../text/json.ts";
import type { Session } from "./session.ts";
import { unlessDamaged } from "./store.ts";

/**
 * A "prompt" begins a turn, which /undo takes back, and "steering" is what the user added while it ran. A "summary"
 * stands for everything before it.
 */
export type MessageKind = "prompt" | "steering" | "summary" | "step";

/** A change of tools goes with the thinking, which is signed over it. */
export const DROP_THINKING = 1;
export const DROP_IMAGES = 2;
export const DROP_DOCUMENTS = 4;
/** The bits from this one on each stand for one of a message's images. */
const FIRST_IMAGE_BIT = 3;
const LAST_IMAGE_BIT = 30;

const BATCH_BYTES = 32 * 1024;
const COMMA = new Uint8Array([0x2c]);
const IMAGE_NOTE = "[An image was removed here because the service refused it.]";
const DOCUMENT_NOTE = "[A PDF was removed here because the service refused it. Extract its text with a command.]";

/** Many models' templates want the roles to alternate, so this stands between a summary and what the user says next. */
const ACKNOWLEDGEMENT: Message = { role: "assistant", content: [textBlock("I have read the summary.")] };
const TOOL_CHANGES_START = '{"role":"assistant","content":[{"type":"tool_changes"';

interface Batch {
  first: number;
  last: number;
  bytes: number;
}

/** An image, by its message and its number among that message's images. */
export interface ImagePlace {
  position: number;
  number: number;
}

/** The last bit is shared by all images from there on. */
export function dropOfImage(number: number): number {
  return 1 << Math.min(FIRST_IMAGE_BIT + number, LAST_IMAGE_BIT);
}

function without(message: Message, dropped: number): Message {
  const content: Block[] = [];
  let imageCount = 0;
  const noteInPlaceOf = ({ type }: Block): TextBlock | undefined => {
    if (type === "image" && dropped & (DROP_IMAGES | dropOfImage(imageCount++))) return textBlock(IMAGE_NOTE);
    return type === "document" && dropped & DROP_DOCUMENTS ? textBlock(DOCUMENT_NOTE) : undefined;
  };
  for (const block of message.content) {
    if (dropped & DROP_THINKING && (isThinking(block) || block.type === "tool_changes")) continue;
    if (block.type === "tool_result" && typeof block.content !== "string") {
      block.content = block.content.map((part) => noteInPlaceOf(part) ?? part);
    }
    content.push(noteInPlaceOf(block) ?? block);
  }
  return { role: message.role, content };
}

/** The paths of a message's images, in order: "2" for a block, and "0,1" for a block within a result. */
function imagePaths({ content }: Message): string[] {
  const paths: string[] = [];
  content.forEach((block, i) => {
    if (block.type === "image") paths.push(`${i}`);
    if (block.type !== "tool_result" || typeof block.content === "string") return;
    for (const [j, part] of block.content.entries()) if (part.type === "image") paths.push(`${i},${j}`);
  });
  return paths;
}

function wireOf(message: Message, json: string, provider: Provider, followsSummary: boolean): string {
  const wire = provider.encodeMessage(message, json);
  if (!followsSummary || message.role !== "user") return wire;
  return `${provider.encodeMessage(ACKNOWLEDGEMENT, encodeJson(ACKNOWLEDGEMENT))},${wire}`;
}

/** `history`, if any, followed by a message that is not stored. */
export function followedBy(history: EncodedHistory | undefined, message: Message, provider: Provider): EncodedHistory {
  const count = history?.pieceCount ?? 0;
  const last = encodeUtf8((count > 0 ? "," : "") + provider.encodeMessage(message, encodeJson(message)));
  return {
    byteLength: (history?.byteLength ?? 0) + last.length,
    pieceCount: count + 1,
    piece: (index: number): Uint8Array => (history && index < count ? history.piece(index) : last),
  };
}

export class History implements EncodedHistory {
  /** The position of the first message in the context: the latest summary, or 1. */
  start = 1;
  byteLength = 0;
  pieceCount = 0;
  /** What the service holds: the context up to `threadEnd`. It is forgotten when any of that changes. */
  thread: Thread | undefined;
  threadEnd = 0;
  private batches: Batch[] = [];

  /** With `end`, it is a view that leaves out the messages after that position, and with `first` those before. */
  constructor(
    private readonly session: Session,
    private readonly end?: number,
    private readonly first?: number,
  ) {
    if (session.isStored) this.reload();
  }

  /** Finds the context again, after the head has moved or the encoding has changed. */
  reload(): void {
    const { id, head, store } = this.session;
    this.restart(this.first ?? (this.lastOf("summary") || 1));
    const sql = "SELECT position, size FROM messages WHERE session = ? AND position BETWEEN ? AND ? ORDER BY position";
    store.database.each(sql, [id, this.start, this.end ?? head], (row) => this.add(row.number(0), row.number(1)));
  }

  /** Commits a message, and whatever `work` writes with it. Anything undone can then no longer be redone. */
  append(message: Message, kind: MessageKind, provider: Provider, work: (size: number) => void): void {
    const session = this.session;
    const json = encodeJson(message);
    const followsSummary = kind !== "summary" && session.head === this.start && this.lastOf("summary") === this.start;
    const wire = wireOf(message, json, provider, followsSummary);
    const size = Buffer.byteLength(wire);
    session.commit(() => {
      const database = session.store.database;
      database.run("DELETE FROM messages WHERE session = ? AND position > ?", [session.id, session.head]);
      database.run("DELETE FROM changes WHERE session = ? AND position > ?", [session.id, session.head]);
      const values = [session.id, ++session.head, message.role, kind, size, wire === json ? null : wire, json];
      database.run("INSERT INTO messages VALUES (?, ?, ?, ?, 0, ?, ?, ?)", values);
      work(size);
    });
    if (kind === "summary") this.restart(session.head);
    this.add(session.head, size);
  }

  /** The message at a position from 1 to the session's head, as it first was. */
  message(position: number): Message | undefined {
    const sql = "SELECT json FROM messages WHERE session = ? AND position = ?";
    const json = this.session.store.database.get(sql, [this.session.id, position], (row) => row.text(0));
    return json === undefined ? undefined : unlessDamaged(() => JSON.parse(json) as Message);
  }

  /** The position of the last live message of a kind, or 0. */
  lastOf(kind: MessageKind): number {
    const { id, head, store } = this.session;
    const sql =
      "SELECT position FROM messages WHERE session = ? AND position <= ? AND kind = ? ORDER BY 1 DESC LIMIT 1";
    return store.database.get(sql, [id, head, kind], (row) => row.number(0)) ?? 0;
  }

  /** The positions of the live messages that the user wrote, from `first` on. */
  spokenByUser(first = 1): number[] {
    const { id, head, store } = this.session;
    const sql = `SELECT position FROM messages WHERE session = ? AND position BETWEEN ? AND ?
      AND kind IN ('prompt', 'steering') ORDER BY 1`;
    return store.database.all(sql, [id, first, head], (row) => row.number(0));
  }

  /** The positions of the model's messages in a range. */
  replies(first: number, last: number): number[] {
    const { id, store } = this.session;
    const sql =
      "SELECT position FROM messages WHERE session = ? AND position BETWEEN ? AND ? AND role = 'assistant' ORDER BY 1";
    return store.database.all(sql, [id, first, last], (row) => row.number(0));
  }

  /** Visits the messages of the context, without what has been dropped from them. */
  eachInContext(visit: (message: Message, isSummary: boolean) => void): void {
    const { id, head, store } = this.session;
    const sql =
      "SELECT json, dropped, kind FROM messages WHERE session = ? AND position BETWEEN ? AND ? ORDER BY position";
    store.database.each(sql, [id, this.start, head], (row) => {
      const message = unlessDamaged(() => JSON.parse(row.text(0)) as Message);
      visit(without(message, row.number(1)), row.text(2) === "summary");
    });
  }

  /** The position of the model's last message in the context, or 0. Nothing after it has been answered. */
  lastReply(): number {
    const { id, head, store } = this.session;
    const sql = `SELECT position FROM messages WHERE session = ? AND position BETWEEN ? AND ? AND role = 'assistant'
      ORDER BY 1 DESC LIMIT 1`;
    return store.database.get(sql, [id, this.start, head], (row) => row.number(0)) ?? 0;
  }

  /** Whether the context holds a PDF, from a position on, that has not been dropped. */
  hasDocument(from: number): boolean {
    const { id, head, store } = this.session;
    const sql = `SELECT json FROM messages WHERE session = ? AND position BETWEEN ? AND ? AND role = 'user'
      AND dropped & ${DROP_DOCUMENTS} = 0`;
    const values = [id, Math.max(from, this.start), head];
    return store.database
      .all(sql, values, (row) => row.text(0).includes('"media_type":"application/pdf"'))
      .includes(true);
  }

  /** The changes of tools that the context holds, in order. */
  toolChanges(): ToolChangesBlock[] {
    const { id, head, store, state } = this.session;
    if (!state.hasChangedTools) return [];
    const sql = `SELECT json FROM messages WHERE session = ? AND position BETWEEN ? AND ? AND role = 'assistant'
      AND dropped & ${DROP_THINKING} = 0 AND json BETWEEN ? AND ? ORDER BY position`;
    return store.database.all(sql, [id, this.start, head, TOOL_CHANGES_START, `${TOOL_CHANGES_START}~`], (row) =>
      unlessDamaged(() => (JSON.parse(row.text(0)) as Message).content[0] as ToolChangesBlock),
    );
  }

  /** The images at a refusal's places, which count the messages as they were sent. Other places are passed over. */
  imagesAt(places: readonly number[][], isInSequel: boolean): ImagePlace[] {
    const { id, head, store } = this.session;
    const images: ImagePlace[] = [];
    if (places.length === 0) return images;
    const sql = `SELECT position, dropped, coalesce(wire, json), json FROM messages
      WHERE session = ? AND position BETWEEN ? AND ? AND size > 0 ORDER BY position`;
    let index = -1;
    store.database.each(sql, [id, isInSequel ? this.threadEnd + 1 : this.start, head], (row) => {
      // A stored message is the last of those that stand for it.
      index += unlessDamaged(() => JSON.parse(`[${row.text(2)}]`) as unknown[]).length;
      for (const place of places.filter((each) => each[0] === index)) {
        const number = imagePaths(JSON.parse(row.text(3)) as Message).indexOf(place.slice(1).join(","));
        const isGone = number < 0 || row.number(1) & (DROP_IMAGES | dropOfImage(number));
        if (!isGone) images.push({ position: row.number(0), number });
      }
    });
    return images;
  }

  /** Where the head would be with the next undone turn redone. It is the head itself if there is none. */
  redoneHead(): number {
    const { id, head, store } = this.session;
    const sql = `SELECT coalesce(min(CASE WHEN kind = 'prompt' AND position > ?2 + 1 THEN position - 1 END),
      max(position), ?2) FROM messages WHERE session = ?1 AND position > ?2`;
    return store.database.get(sql, [id, head], (row) => row.number(0)) ?? head;
  }

  /**
   * Encodes the context again from a position on, leaving out thinking, images or documents for good. `drops` has more
   * to leave out of single messages. Returns whether anything changed.
   */
  reencode(provider: Provider, drop: number, from = this.start, drops?: ReadonlyMap<number, number>): boolean {
    const session = this.session;
    const database = session.store.database;
    let hasChanged = false;
    session.commit(() => {
      // Undone messages are included, since they may come back.
      for (let position = Math.max(from, this.start); ; position++) {
        const key = "WHERE session = ? AND position = ?";
        const row = database.get(
          `SELECT dropped, size, json FROM messages ${key}`,
          [session.id, position],
          (found) => ({
            dropped: found.number(0) | drop | (drops?.get(position) ?? 0),
            size: found.number(1),
            json: found.text(2),
          }),
        );
        if (row === undefined) break;
        const message = without(
          unlessDamaged(() => JSON.parse(row.json) as Message),
          row.dropped,
        );
        const kindBefore = database.get(`SELECT kind FROM messages ${key}`, [session.id, position - 1], (found) =>
          found.text(0),
        );
        const followsSummary = position > this.start && kindBefore === "summary";
        const wire = message.content.length === 0 ? "" : wireOf(message, encodeJson(message), provider, followsSummary);
        const size = Buffer.byteLength(wire);
        hasChanged ||= size !== row.size;
        const values = [row.dropped, size, wire === row.json ? null : wire, session.id, position];
        database.run(`UPDATE messages SET dropped = ?, size = ?, wire = ? ${key}`, values);
      }
      session.state.format = provider.format;
    });
    const { thread } = this;
    this.reload();
    if (from > this.threadEnd) this.thread = thread;
    return hasChanged;
  }

  piece(index: number): Uint8Array {
    const { first, last, bytes } = this.batches[index];
    const parts: Uint8Array[] = [];
    const sql = `SELECT coalesce(wire, json) FROM messages WHERE session = ? AND position BETWEEN ? AND ? AND size > 0
      ORDER BY position`;
    this.session.store.database.each(sql, [this.session.id, first, last], (row) => {
      if (index > 0 || parts.length > 0) parts.push(COMMA);
      parts.push(row.bytes(0));
    });
    const piece = concatBytes(parts);
    if (piece.length !== bytes) throw new Error("Another codeosx has changed this session. /load it again.");
    return piece;
  }

  private restart(start: number): void {
    this.start = start;
    this.thread = undefined;
    this.batches = [];
    this.byteLength = 0;
    this.pieceCount = 0;
  }

  private add(position: number, size: number): void {
    if (size === 0) return;
    const bytes = this.byteLength > 0 ? size + 1 : size;
    const open = this.batches.at(-1);
    if (open && open.bytes + bytes <= BATCH_BYTES) {
      open.last = position;
      open.bytes += bytes;
    } else {
      this.pieceCount = this.batches.push({ first: position, last: position, bytes });
    }
    this.byteLength += bytes;
  }
}

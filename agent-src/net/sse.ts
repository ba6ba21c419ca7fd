// Server-sent events, as the HTML standard defines them.

import { withLineFeeds } from "../text/format.ts";

export interface ServerEvent {
  /** Empty when the server named none. */
  name: string;
  data: string;
  /** The last id that the stream gave. */
  id: string;
}

const MAX_EVENT_LENGTH = 16 * 1024 * 1024;

export class EventParser {
  /** The last id, and the wait before reconnecting, that the stream gave. */
  id = "";
  retryMs: number | undefined;
  private readonly decoder = new TextDecoder();
  private line = "";
  private endedInReturn = false;
  private name = "";
  private data: string | undefined;

  /** Returns the events that these bytes complete. */
  push(bytes: Uint8Array): ServerEvent[] {
    const events: ServerEvent[] = [];
    const raw = this.decoder.decode(bytes, { stream: true });
    if (raw === "") return events;
    const text = withLineFeeds(raw);
    let start = this.endedInReturn && raw[0] === "\n" ? 1 : 0;
    this.endedInReturn = raw.endsWith("\r");
    for (let end = text.indexOf("\n", start); end >= 0; end = text.indexOf("\n", start)) {
      this.readLine(this.line + text.slice(start, end), events);
      this.line = "";
      start = end + 1;
    }
    this.line += text.slice(start);
    if (this.line.length + (this.data?.length ?? 0) > MAX_EVENT_LENGTH) {
      throw new Error("The server sent an event of more than 16 MB.");
    }
    return events;
  }

  private readLine(line: string, events: ServerEvent[]): void {
    if (line === "") {
      if (this.data !== undefined) events.push({ name: this.name, data: this.data, id: this.id });
      this.name = "";
      this.data = undefined;
      return;
    }
    const colon = line.indexOf(":");
    const field = colon < 0 ? line : line.slice(0, colon);
    const value = line.slice(field.length + (line.startsWith(": ", field.length) ? 2 : 1));
    if (field === "data") this.data = this.data === undefined ? value : `${this.data}\n${value}`;
    else if (field === "event") this.name = value;
    else if (field === "id") this.id = value;
    else if (field === "retry" && /^\d{1,9}$/.test(value)) this.retryMs = Number(value);
  }
}

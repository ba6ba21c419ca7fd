// JSON-RPC with a child process: a message a line for MCP, or after a Content-Length header for LSP.

import { concatBytes, decodeUtf8, encodeUtf8, findByte } from "tsc2c:bytes";
import { type Child, startChild } from "tsc2c:child";
import { childEnvironment } from "../config/keys.ts";
import { messageOf } from "../errors.ts";
import { Capture } from "../shell/capture.ts";
import { Family } from "../shell/family.ts";
import { pump, within } from "../shell/process.ts";
import { oneLine } from "../text/format.ts";
import { encodeRpc, type Fields, MAX_MESSAGE_BYTES, type RpcPeer, type Transport } from "./rpc.ts";

const LINE_FEED = 0x0a;
const STDERR_BYTES = 600;
const EXIT_GRACE_MS = 300;

export interface Launch {
  command: string;
  args: readonly string[];
  environment: Record<string, string>;
  directory: string;
  hasHeaders: boolean;
}

export class ProcessTransport implements Transport {
  private readonly child: Child;
  private readonly hasHeaders: boolean;
  private parts: Uint8Array[] = [];
  private size = 0;
  /** The length that the last header gave, and whether the bytes that come now are that body. */
  private bodyLength = 0;
  private isInBody = false;

  constructor(
    private readonly peer: RpcPeer,
    { command, args, environment, directory, hasHeaders }: Launch,
  ) {
    this.hasHeaders = hasHeaders;
    const family = new Family();
    const env = { ...childEnvironment(), ...environment, ...family.mark };
    this.child = startChild(command, args, { cwd: directory, env, isolation: "session" });
    family.adopt(this.child);
    this.watch();
  }

  async send(message: Fields): Promise<void> {
    const body = encodeUtf8(`${encodeRpc(message)}\n`);
    const header = encodeUtf8(this.hasHeaders ? `Content-Length: ${body.length}\r\n\r\n` : "");
    // If the pipe is broken, `watch` is about to give the better reason.
    await this.child.stdin?.write(concatBytes([header, body])).catch((): void => {});
  }

  async close(): Promise<void> {
    const { child } = this;
    child.stdin?.close();
    if (!(await within(child.exited, EXIT_GRACE_MS))) child.kill("SIGTERM");
    await within(child.exited, EXIT_GRACE_MS);
    child.kill("SIGKILL");
    for (const channel of child.channels) channel?.close();
  }

  private async watch(): Promise<void> {
    const { child } = this;
    const stderr = new Capture(STDERR_BYTES);
    const streams = Promise.all([this.listen(), pump(child.stderr, stderr)]);
    const { code, signal } = await child.exited;
    await within(streams, EXIT_GRACE_MS);
    const lastWords = oneLine(stderr.take(), STDERR_BYTES + 40);
    await this.peer.close(`The server ended (${signal ?? `status ${code}`}). ${lastWords}`.trim());
  }

  private async listen(): Promise<void> {
    const { stdout } = this.child;
    try {
      for (let bytes = await stdout?.read(); bytes !== undefined; bytes = await stdout?.read()) this.split(bytes);
    } catch (error) {
      await this.peer.close(messageOf(error));
    }
  }

  private split(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; ) {
      const end = this.isInBody ? at + this.bodyLength - this.size : findByte(bytes, LINE_FEED, at) + 1;
      const isWhole = end > 0 && end <= bytes.length;
      const part = bytes.subarray(at, isWhole ? end : bytes.length);
      at += part.length;
      this.size += part.length;
      this.parts.push(part);
      if (this.size > MAX_MESSAGE_BYTES) throw new Error("The server sent a message of more than 16 MB.");
      if (isWhole) this.take(decodeUtf8(concatBytes(this.parts)));
    }
  }

  private take(text: string): void {
    this.parts = [];
    this.size = 0;
    if (this.isInBody || !this.hasHeaders) {
      this.isInBody = false;
      this.bodyLength = 0;
      this.peer.receive(text);
    } else {
      this.bodyLength = Number(/^content-length: *(\d+)/i.exec(text)?.[1] ?? this.bodyLength);
      this.isInBody = text.trim() === "" && this.bodyLength > 0;
    }
  }
}

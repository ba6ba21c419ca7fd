import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import xterm from "@xterm/headless";
import { onTestFinished, vi } from "vitest";
import { cleanEnvironment, commandFor } from "../../support/index.ts";
import type { Agent } from "./harness.ts";

export const [YES, ALWAYS, NO] = ["\x0f", "\x14", "\x1b"];
const PATIENCE = { timeout: 30_000, interval: 15 };

export interface TerminalOptions {
  args?: string[];
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Builds the command to run from the one that starts codeosx. */
  wrap?: (command: string[]) => string[];
  /** What to wait for at the start. */
  ready?: string;
}

/** Runs codeosx on a real pseudo-terminal of 80x24, and renders its output in a terminal emulator. */
export async function openTerminal(agent: Agent, options: TerminalOptions = {}) {
  const { args = [], env, wrap = (command) => command, ready = "Ctrl-D quits" } = options;
  const command = wrap([...(await commandFor(agent.program)), ...args]);
  const relay = spawn("python3", [join(import.meta.dirname, "pty-relay.py"), ...command], {
    cwd: options.cwd ?? agent.workspace,
    env: cleanEnvironment({ TERM: "vt100", PYTHONCOERCECLOCALE: "0", ...agent.env, ...env }),
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  relay.stdin.on("error", () => {});
  onTestFinished(() => void relay.stdin.end());
  const emulator = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  const output: Buffer[] = [];
  relay.stdout.on("data", (bytes) => {
    output.push(bytes);
    emulator.write(bytes);
  });
  const report = text(relay.stderr);
  const order = (words: string) => (relay.stdio[3] as Writable).write(words);

  const lines = () => {
    const buffer = emulator.buffer.active;
    return Array.from({ length: buffer.length }, (_, i) => buffer.getLine(i)?.translateToString(true).trimEnd() ?? "");
  };
  /** The scrollback and the screen. */
  const screen = () => lines().join("\n").trimEnd();
  const until = (isMet: () => boolean, what: unknown) =>
    vi.waitFor(() => {
      if (!isMet()) throw new Error(`Expected ${what} on the screen:\n${screen()}`);
    }, PATIENCE);
  const see = (wanted: string | RegExp) =>
    until(() => (typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())), wanted);
  /** The pause after each keeps it from being taken for a paste. */
  const press = async (...keys: (string | Uint8Array)[]) => {
    for (const key of keys) {
      relay.stdin.write(key);
      await sleep(60);
    }
  };
  const idle = () => until(() => /\n\n\w*>$/.test(screen()), "an idle prompt");

  let approvedMs = Number.NEGATIVE_INFINITY;

  await see(ready);
  return {
    emulator,
    screen,
    see,
    press,
    idle,
    raw: () => Buffer.concat(output),
    /** Sends a line, and waits for what it should bring and then for the next prompt. */
    async enter(line: string, wanted: string | RegExp) {
      await press(`${line}\r`);
      await see(wanted);
      await idle();
    },
    /** Waits for a question, and answers it with a key that is pressed by itself. */
    async answer(question: string | RegExp, key: string) {
      await see(question);
      await sleep(Math.max(150, approvedMs + 900 - performance.now()));
      if (key !== NO) approvedMs = performance.now();
      await press(key);
    },
    /** The first cell of the last place where some text is. */
    cellOf(wanted: string) {
      const row = lines().findLastIndex((line) => line.includes(wanted));
      return emulator.buffer.active.getLine(row)?.getCell(lines()[row].indexOf(wanted));
    },
    resize(columns: number, rows: number) {
      emulator.resize(columns, rows);
      order(`${rows} ${columns}`);
    },
    terminate: () => order("term"),
    hangUp: () => order("hangup"),
    exited: async () => JSON.parse(await report),
  };
}

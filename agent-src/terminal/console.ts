import { setFarewell, suspend } from "tsc2c:terminal";
import type { Dialog } from "./dialogs.ts";
import { Display } from "./display.ts";
import { Editor, MAX_INPUT } from "./input/editor.ts";
import { Keyboard } from "./input/keyboard.ts";
import type { Key } from "./input/keys.ts";
import { layoutInput } from "./input/layout.ts";
import type { LiveArea } from "./screen.ts";
import { BLUE, BOLD, MAGENTA, paint, paintClipped, RED } from "./text/style.ts";
import { Transcript } from "./transcript.ts";

const SPINNER = "|/-\\";
const TICK_MS = 250;
/** Keys that follow typing this closely were meant for the draft, not for a question that has just appeared. */
const TYPING_GAP_MS = 700;
const MARK_PASTES = "\x1b[?2004h";
const UNMARK_PASTES = "\x1b[?2004l";

export interface ConsoleOwner {
  promptMark(): string;
  history(): string[];
  onSubmit(text: string): void;
  onTab(): void;
  /** Returns whether there was anything to stop. */
  onInterrupt(): boolean;
  onQuit(): void;
}

/** The interactive terminal: it routes keys, and lays out the editor and the activity indicator. */
export class Console {
  readonly display = new Display(() => this.liveArea());
  readonly transcript = new Transcript(this.display);
  readonly editor = new Editor(() => this.owner.history());
  /** How many inputs wait for the current work to end. */
  queued = 0;
  readonly keyboard = new Keyboard(
    (keys) => this.onKeys(keys),
    () => this.quit(),
  );
  private isOpen = false;
  private dialog: Dialog | undefined;
  private settleDialog = (_answer: string): void => {};
  private restOfAnswer: string | undefined;
  private lastTyped = Number.NEGATIVE_INFINITY;
  private workStarted = 0;
  private ticker: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly owner: ConsoleOwner) {}

  open(): void {
    this.isOpen = true;
    setFarewell(`${UNMARK_PASTES}\n`);
    this.keyboard.open();
    this.display.send(MARK_PASTES);
    this.display.open();
  }

  async close(): Promise<void> {
    this.isOpen = false;
    this.display.close();
    this.display.send(UNMARK_PASTES);
    await this.display.written;
    await this.keyboard.close();
  }

  beginWork(): void {
    this.transcript.beginWork();
    this.workStarted = performance.now();
    this.ticker = setInterval(() => this.display.draw(), TICK_MS);
    this.display.draw();
  }

  endWork(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    this.transcript.endWork();
    this.display.drawSoon();
  }

  /** Resolves once the dialog is answered or the signal aborts. */
  async show(dialog: Dialog, signal: AbortSignal): Promise<void> {
    const wasOpen = this.isOpen;
    if (!wasOpen) this.open();
    this.transcript.add("plain", dialog.rows(this.display.columns));
    const cancel = (): void => this.settleDialog("");
    signal.addEventListener("abort", cancel);
    const answer = await new Promise<string>((resolve) => {
      this.dialog = dialog;
      this.settleDialog = (words: string): void => {
        this.dialog = undefined;
        resolve(words);
      };
      this.display.draw();
    });
    signal.removeEventListener("abort", cancel);
    this.transcript.add("plain", [dialog.prompt + paint(answer, BOLD)]);
    if (!wasOpen) await this.close();
  }

  private onKeys(keys: Key[]): void {
    for (const key of keys) this.onKey(key);
    if (this.editor.overflowed) this.transcript.print(`Input past ${MAX_INPUT} characters was refused.`, RED);
    this.editor.overflowed = false;
    this.display.draw();
  }

  private onKey(key: Key): void {
    const { dialog, editor, owner } = this;
    const now = performance.now();
    if (this.spellsOutAnswer(key)) return;
    if (key.name === "ctrl-c") this.interrupt();
    else if (key.name === "ctrl-z") this.suspend();
    else if (key.name === "ctrl-l") this.display.clear();
    else if (key.name === "ctrl-d" && editor.text === "" && !dialog?.editor.text) this.quit();
    else if (dialog && (editor.text === "" || now - this.lastTyped > TYPING_GAP_MS)) {
      const answer = dialog.handle(key);
      if (answer === undefined) return;
      if (key.name === "text") this.restOfAnswer = answer.slice(key.text.length);
      this.settleDialog(answer);
    } else if (key.name === "tab") owner.onTab();
    else {
      this.lastTyped = now;
      const text = editor.handle(key);
      if (text !== undefined && text.trim() !== "") owner.onSubmit(text.trimEnd());
    }
  }

  /** One letter answers. Whoever types the whole word must not send its rest, or answer the next question with it. */
  private spellsOutAnswer(key: Key): boolean {
    const rest = this.restOfAnswer;
    const goesOn = key.name === "text" && rest?.startsWith(key.text.toLowerCase()) === true;
    this.restOfAnswer = goesOn ? rest?.slice(key.text.length) : undefined;
    return goesOn || (rest !== undefined && key.name === "enter");
  }

  private interrupt(): void {
    const hadDialog = this.dialog !== undefined;
    if (hadDialog) this.settleDialog("");
    if (this.owner.onInterrupt() || hadDialog) return;
    if (this.editor.take() === "") this.transcript.print("Ctrl-D or /quit leaves.", BLUE);
  }

  private quit(): void {
    this.owner.onQuit();
    if (this.dialog) this.settleDialog("");
  }

  private suspend(): void {
    this.display.close();
    this.display.send(UNMARK_PASTES);
    suspend();
    this.display.send(MARK_PASTES);
    this.display.open();
  }

  private indicator(): string {
    const elapsed = performance.now() - this.workStarted;
    const spinner = paint(SPINNER[Math.floor(elapsed / TICK_MS) % SPINNER.length], BOLD | MAGENTA);
    const facts = ` (${Math.floor(elapsed / 1000)} s, ${this.queued > 0 ? `${this.queued} queued, ` : ""}Ctrl-C stops)`;
    const room = this.display.columns - 2;
    const activity = paintClipped(this.transcript.activity, BLUE, room > 50 ? room - facts.length : room);
    return `${spinner} ${activity}${room > 50 ? paint(facts, BLUE) : ""}`;
  }

  private liveArea(): LiveArea {
    const { dialog, display } = this;
    const editor = dialog?.editor ?? this.editor;
    const above = dialog ? [] : [...this.transcript.preview(), ""];
    if (this.ticker !== undefined && !dialog) above.push(this.indicator());
    let prompt = dialog?.prompt ?? this.owner.promptMark();
    if (editor.query !== undefined) {
      const label = `(${editor.searchFailed ? "no match" : "search"}: ${editor.query}) `;
      prompt = paintClipped(label, MAGENTA, display.columns >> 1);
    }
    const maxRows = Math.max(1, display.rows - above.length - 1);
    const text = dialog?.isSecret ? "*".repeat(editor.text.length) : editor.text;
    const input = layoutInput(prompt, text, editor.cursor, display.columns, maxRows);
    return {
      rows: [...above, ...input.rows],
      cursorRow: above.length + input.cursorRow,
      cursorColumn: input.cursorColumn,
    };
  }
}

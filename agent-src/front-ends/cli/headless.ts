import { writeFileSync } from "node:fs";
import { standardInput } from "tsc2c:io";
import { deliverSignals, onSignal } from "tsc2c:signals";
import { isTerminal } from "tsc2c:terminal";
import { codeOf, messageOf, UsageError } from "../../errors.ts";
import { EXIT_STATUS, FATAL_SIGNALS, OUTPUT_CLOSED } from "../../exit-status.ts";
import { handleInput } from "../../features/commands/input.ts";
import type { Conversation } from "../../loop/conversation.ts";
import type { AgentEvent, TurnResult } from "../../loop/events.ts";
import type { Feature } from "../../loop/feature.ts";
import type { FrontEnd } from "../../loop/front-end.ts";
import { runTurn } from "../../loop/turn.ts";
import { LineReader } from "../../net/lines.ts";
import { MAX_MESSAGE_BYTES } from "../../net/rpc.ts";
import type { Approval } from "../../permissions/approval.ts";
import { formatProgress } from "../../text/format.ts";
import { encodeJson, withMember } from "../../text/json.ts";
import { redact } from "../../text/redact.ts";
import { StreamSanitizer, sanitize } from "../../text/sanitize.ts";
import type { Prompt } from "../prompt.ts";
import { writeError, writeOutput } from "../terminal/output.ts";
import type { Options } from "./arguments.ts";
import { readPipedInput } from "./piped-input.ts";
import { RunLimits } from "./run-limits.ts";
import { parseUserMessage } from "./streamed-input.ts";
import { StructuredAnswer } from "./structured-answer.ts";

/** A refused call, as Claude Code's result lists it. */
interface Denial {
  tool_name: string;
  tool_use_id: string;
  tool_input: unknown;
}

export function complain(text: string): void {
  writeError(`codeosx: ${sanitize(redact(text))}\n`);
}

/** JSON leaves the C1 controls as they are, and a terminal may obey them. */
function jsonLine(json: string): string {
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return `${json.replace(/[\x7f-\x9f]/g, escaped)}\n`;
}

/** `codeosx -p`. A pipe gets the final answer alone, since a failed attempt's text could not be taken back. */
export class Headless implements FrontEnd {
  readonly interactive = false;
  /** What its options add to the loop. */
  readonly features: readonly Feature[];
  private readonly format: string;
  private readonly limits: RunLimits;
  private readonly answer: StructuredAnswer | undefined;
  private conversation: Conversation | undefined;
  private denials: Denial[] = [];
  /** By session. A script's operations count as the call that runs it. */
  private readonly lastCalls = new Map<string | undefined, string>();
  private readonly isLive: boolean;
  private readonly sanitizer = new StreamSanitizer();
  private uploadedTenth = -1;
  private isLineOpen = false;
  private hasStreamed = false;
  private readonly controller = new AbortController();
  private stopStatus = 0;

  constructor(private readonly options: Options) {
    this.format = options.get("output-format") ?? "text";
    if (!["text", "json", "stream-json"].includes(this.format)) {
      throw new UsageError("--output-format must be text, json or stream-json.");
    }
    if (!["text", "stream-json"].includes(options.get("input-format") ?? "text")) {
      throw new UsageError("--input-format must be text or stream-json.");
    }
    const schema = options.get("json-schema");
    this.answer = schema === undefined ? undefined : new StructuredAnswer(schema);
    this.limits = new RunLimits(options);
    this.features = this.answer ? [this.limits.feature, this.answer.feature] : [this.limits.feature];
    this.isLive = this.format === "text" && isTerminal(1) && schema === undefined;
  }

  lookForInterrupt(): void {
    deliverSignals();
  }

  onEvent(event: AgentEvent, source: Conversation | undefined): void {
    if (this.format === "stream-json") this.printJson(encodeJson({ ...event, session_id: source?.session.id }));
    if (event.type === "tool_start") this.lastCalls.set(source?.session.id, event.id);
    else if (event.type === "denied") {
      const id = event.id ?? this.lastCalls.get(source?.session.id) ?? "";
      this.denials.push({ tool_name: event.name, tool_use_id: id, tool_input: event.input });
    }
    if (event.type === "text" && this.isLive && source?.parent === undefined) {
      writeOutput(this.sanitizer.push(event.text));
      this.isLineOpen = !event.text.endsWith("\n");
      this.hasStreamed = true;
    } else if (event.type !== "thinking" && source?.parent === undefined) {
      this.closeLine();
    }
    if (event.type === "notice") complain(event.text);
    else if (event.type === "retry") {
      complain(
        `${event.reason} Trying again${event.delayMs < 1000 ? "" : ` in ${Math.ceil(event.delayMs / 1000)} s`}.`,
      );
    } else if (event.type === "upload") this.showUpload(event.sent, event.total);
    else if (event.type === "tool_start" && this.isLive) writeOutput(sanitize(`* ${event.name} ${event.summary}\n`));
    else if (event.type === "tool_end" && event.result.isError && event.result.text.startsWith("Refused")) {
      complain(`${event.name} ${event.summary}: ${event.result.text}`);
    }
  }

  /** A line for each tenth, and only for someone who is watching. */
  private showUpload(sent: number, total: number): void {
    const tenth = Math.floor((10 * sent) / total);
    if (this.isLive && tenth !== this.uploadedTenth) complain(`Sent ${formatProgress(sent, total)}.`);
    this.uploadedTenth = tenth;
  }

  async approve(): Promise<Approval> {
    return "no";
  }

  async ask(): Promise<undefined> {
    return undefined;
  }

  /** Returns the exit status. */
  async run(first: Conversation): Promise<number> {
    this.conversation = first;
    const status = await (this.options.get("input-format") === "stream-json"
      ? this.runStream(first)
      : this.runOnce(first));
    return this.stopStatus || status;
  }

  /** Prints how a prompt ended, in the chosen format. */
  report({ status, text, reason }: TurnResult): void {
    this.closeLine();
    const structured = status === "done" ? this.answer?.json : undefined;
    if (this.format !== "text") {
      const session = this.conversation?.session;
      const failure = this.answer?.hasGivenUp ? "error_max_structured_output_retries" : "error_during_execution";
      const json = encodeJson({
        type: "result",
        status,
        subtype: status === "done" ? "success" : (this.limits.reached ?? failure),
        is_error: status !== "done",
        result: structured ?? text,
        error: reason,
        session_id: session?.id,
        model: session?.state.model,
        num_turns: this.limits.requests,
        usage: session?.state.usage,
        cost_usd: session?.state.dollars,
        permission_denials: this.denials,
      });
      this.printJson(structured === undefined ? json : withMember(json, "structured_output", structured));
    } else if (structured !== undefined) {
      this.printJson(structured);
    } else if (text !== "" && !this.hasStreamed && (this.answer === undefined || status === "done")) {
      writeOutput(sanitize(redact(text)).trimEnd());
      writeOutput("\n");
    }
    if (reason !== undefined) complain(reason);
    this.denials = [];
    this.hasStreamed = false;
    this.limits.beginPrompt();
    this.answer?.beginPrompt();
  }

  private async runOnce(conversation: Conversation): Promise<number> {
    const { prompt } = this.options;
    const piped = await readPipedInput(prompt.trim() !== "", complain);
    if ((prompt + piped).trim() === "")
      throw new UsageError("There is no prompt. Give one right after -p, or on standard input.");
    this.catchSignals();
    return this.perform(conversation, { text: prompt, attachments: [] }, piped);
  }

  /** Gives the status of the last prompt that did not end well, if any. */
  private async runStream(first: Conversation): Promise<number> {
    if (this.options.prompt !== "")
      throw new UsageError("With --input-format stream-json, prompts come on standard input.");
    const { signal } = this.controller;
    const input = standardInput();
    const lines = new LineReader(input, MAX_MESSAGE_BYTES);
    this.catchSignals();
    signal.addEventListener("abort", () => input.cancelRead());
    let status = EXIT_STATUS.done;
    for (let number = 1; !signal.aborted; number++) {
      const line = await lines.next();
      if (line === undefined || signal.aborted) break;
      let prompt: Prompt;
      try {
        prompt = parseUserMessage(line);
      } catch (error) {
        throw new UsageError(`Message ${number} of standard input cannot be read. ${messageOf(error)}`);
      }
      status = (await this.perform(this.conversation ?? first, prompt, "")) || status;
    }
    return status;
  }

  /** Runs a prompt or a slash command, reports it, and gives its exit status. */
  private async perform(conversation: Conversation, prompt: Prompt, piped: string): Promise<number> {
    const { signal } = this.controller;
    let unsent = piped;
    let result: TurnResult = { status: "done", text: "" };
    const print = (text: string): void => {
      result.text += `${result.text && "\n"}${text}`;
    };
    const send = async (text: string): Promise<void> => {
      const input = [text, unsent].filter((part) => part.trim() !== "").join("\n\n");
      unsent = "";
      result = await runTurn(this.conversation ?? conversation, input, signal, prompt.attachments.splice(0));
    };
    const switchTo = (next: Conversation): void => {
      this.conversation = next;
    };
    // Only the prompt can give a slash command and its arguments: piped text is data.
    const context = {
      app: conversation.app,
      conversation,
      signal,
      print,
      printDiff: print,
      send,
      switchTo,
      quit: () => {},
    };
    await handleInput(prompt.text, context);
    if (unsent.trim() !== "" || prompt.attachments.length > 0)
      complain("The piped input was not used: this command takes only what follows its name.");
    this.report(result);
    return EXIT_STATUS[result.status];
  }

  private catchSignals(): void {
    for (const { name, status } of FATAL_SIGNALS) onSignal(name, () => this.stop(status));
  }

  /** process.stdout would end the program on the spot if the reader had gone, and leave its commands running. */
  private printJson(json: string): void {
    try {
      if (this.stopStatus !== OUTPUT_CLOSED) writeFileSync(1, jsonLine(json));
    } catch (error) {
      const isClosed = codeOf(error) === "EPIPE";
      if (!isClosed && this.stopStatus === 0) complain(`Standard output cannot be written: ${messageOf(error)}.`);
      this.stop(isClosed ? OUTPUT_CLOSED : EXIT_STATUS.failed);
    }
  }

  private stop(status: number): void {
    this.stopStatus = status;
    this.controller.abort();
  }

  private closeLine(): void {
    if (this.isLineOpen) writeOutput("\n");
    this.isLineOpen = false;
  }
}

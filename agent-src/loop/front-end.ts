import type { Conversation } from "./conversation.ts";
import type { AgentEvent } from "./events.ts";

export interface ApprovalRequest {
  /** Such as "Run this command?". */
  question: string;
  /** The command, path or address. */
  subject: string;
  /** What "always" would allow until codeosx exits. Absent when that answer is not on offer. */
  always?: string;
  /** Who asks, when it is not the main agent. */
  asker?: string;
}

export type Approval = "once" | "always" | "no";

export interface Question {
  question: string;
  header?: string;
  /** The user may always answer in their own words instead. */
  options?: { label: string; description?: string }[];
  multi_select?: boolean;
  /** The answer is a password, and is never shown. */
  secret?: boolean;
}

/** The REPL or headless mode. It is asked one thing at a time, and should stop asking when the signal aborts. */
export interface FrontEnd {
  /** When false, nobody can answer, and `approve` and `ask` are never called. */
  readonly interactive: boolean;
  /** `source.parent` is set when the event comes from a subagent or a teammate. */
  onEvent(event: AgentEvent, source: Conversation | undefined): void;
  /** Acts at once on a key or signal that has arrived, for work that cannot let the event loop run. */
  lookForInterrupt(): void;
  approve(request: ApprovalRequest, signal: AbortSignal): Promise<Approval>;
  /** Gives the chosen labels or the typed text, or undefined when the user declines. */
  ask(question: Question, signal: AbortSignal): Promise<string[] | undefined>;
}

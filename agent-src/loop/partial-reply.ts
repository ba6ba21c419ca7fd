import { type Message, noteBlock, textBlock } from "../providers/messages.ts";
import type { StreamEvent } from "../providers/provider.ts";
import { clipMiddle } from "../text/format.ts";

const MAX_QUOTED_THINKING = 2000;
/** The provider holds the whole reply too, and no model writes this much in earnest. */
const MAX_KEPT_LENGTH = 1024 * 1024;

/**
 * What the user has seen of a reply, kept in case they interrupt it and then refer to it. It becomes plain text, which
 * every provider accepts: unfinished thinking has no signature, and an unfinished call could have no result.
 */
export class PartialReply {
  private text = "";
  private thinking = "";
  private isCut = false;
  private readonly calls: string[] = [];

  add(event: StreamEvent): void {
    if (event.type === "tool_pending") this.calls.push(event.name);
    else if (this.text.length + this.thinking.length > MAX_KEPT_LENGTH) this.isCut = true;
    else if (event.type === "text") this.text += event.text;
    else if (event.type === "thinking") this.thinking += event.text;
  }

  /** Undefined if nothing was shown. */
  toMessage(): Message | undefined {
    const text = this.text.trim();
    const thinking = clipMiddle(this.thinking.trim(), MAX_QUOTED_THINKING);
    if (text === "" && thinking === "" && this.calls.length === 0) return undefined;
    let remark = `This reply was interrupted${this.isCut ? ", and only its beginning is kept" : ""}.`;
    if (this.calls.length > 0) remark += ` It had begun to call ${this.calls.join(", ")}, and nothing was run.`;
    if (thinking !== "") remark += ` The user had also been shown this:\n${thinking}`;
    return { role: "assistant", content: text === "" ? [noteBlock(remark)] : [textBlock(text), noteBlock(remark)] };
  }
}

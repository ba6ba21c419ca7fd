import { messageOf } from "../errors.ts";
import { inputJsonOf, type ToolResultBlock, type ToolUseBlock, textBlock } from "../providers/messages.ts";
import type { JsonSchema } from "../schema/schema.ts";
import { findMismatch } from "../schema/validate.ts";
import { clipMiddle, oneLine } from "../text/format.ts";
import { redact } from "../text/redact.ts";
import type { ToolResult } from "../tools/tool.ts";
import type { Conversation } from "./conversation.ts";
import type { LoopContext, LoopTool } from "./tool.ts";

const MAX_CONCURRENT_CALLS = 8;
/** The last resort for tools that set no limit of their own. */
const MAX_RESULT_LENGTH = 100_000;
const MAX_QUOTED_INPUT = 1000;

export function interruptedResult(call: ToolUseBlock): ToolResultBlock {
  const content = "Interrupted before a result was recorded. Check what it did, if anything, before repeating it.";
  return { type: "tool_result", tool_use_id: call.id, content, is_error: true };
}

/** All refusals start with that word, for the model's sake too. */
function isRefusal(error: unknown): boolean {
  return /^Refused\b/.test(messageOf(error));
}

/** Tells the front end if an error is a refusal. */
export function reportIfDenied(
  error: unknown,
  name: string,
  input: unknown,
  { conversation, call }: LoopContext,
): void {
  if (isRefusal(error)) conversation.emit({ type: "denied", id: call?.id, name, input });
}

function findTool(conversation: Conversation, name: string): LoopTool | undefined {
  return conversation.hasTool(name) ? conversation.tools.find((tool) => tool.name === name) : undefined;
}

function checkedTool(conversation: Conversation, call: ToolUseBlock): LoopTool {
  const tool = findTool(conversation, call.name);
  if (tool === undefined) {
    const names = conversation.tools.map((each) => each.name).filter((name) => conversation.hasTool(name));
    throw new Error(`${call.name} is not available to the ${conversation.agent.name} agent. Use: ${names.join(", ")}.`);
  }
  if (call.fault) throw new Error(`${call.fault}\nNothing was run. Correct it and call again.`);
  const mismatch = tool.unchecked ? undefined : findMismatch(tool.input.json, call.input);
  if (mismatch) throw new Error(`Invalid input: ${mismatch.path} ${mismatch.problem}. Correct it and call again.`);
  return tool;
}

/** Lets the features refuse, change or approve a call. Gives the input and the context to run it with. */
export async function admitCall(
  name: string,
  schema: JsonSchema | undefined,
  given: unknown,
  outer: LoopContext,
): Promise<{ input: unknown; context: LoopContext }> {
  const { app, conversation, signal } = outer;
  let { call } = outer;
  let input = given;
  let isApproved = false;
  for (const feature of app.features) {
    const review = await feature.reviewCall?.(name, input, outer);
    isApproved ||= review?.isApproved === true;
    if (review?.input === undefined) continue;
    input = review.input;
    const mismatch = schema && findMismatch(schema, input);
    if (mismatch) throw new Error(`Refused: in the input that a hook gave, ${mismatch.path} ${mismatch.problem}.`);
    call &&= { type: "tool_use", id: call.id, name, input };
    conversation.notes.push(
      `A hook changed the input of ${name} to ${clipMiddle(JSON.stringify(input), MAX_QUOTED_INPUT)}`,
    );
  }
  const context = { app, conversation, signal, call, isApproved };
  for (const feature of app.features) await feature.beforeTool?.(name, input, context);
  return { input, context };
}

async function runWithHooks(tool: LoopTool, given: unknown, outer: LoopContext): Promise<ToolResult> {
  const { features, store } = outer.app;
  const { input, context } = await admitCall(tool.name, tool.unchecked ? undefined : tool.input.json, given, outer);
  let outcome: string | ToolResult;
  try {
    outcome = await tool.run(input, context);
  } catch (error) {
    if (context.signal.aborted || isRefusal(error)) throw error;
    const failure = { text: store.explain(error), isError: true };
    for (const feature of features) await feature.afterFailure?.(tool.name, input, failure, context);
    return failure;
  }
  const result = typeof outcome === "string" ? { text: outcome } : outcome;
  for (const feature of features) await feature.afterTool?.(tool.name, input, result, context);
  return result;
}

async function runCall(call: ToolUseBlock, context: LoopContext): Promise<ToolResultBlock> {
  const { conversation, signal } = context;
  const { id, name } = call;
  if (signal.aborted) {
    return { type: "tool_result", tool_use_id: id, content: "Not run: the user interrupted.", is_error: true };
  }
  const started = performance.now();
  let summary = "";
  let result: ToolResult;
  try {
    const tool = checkedTool(conversation, call);
    summary = oneLine(redact(tool.unchecked ? inputJsonOf(call) : tool.summarize(call.input)), 200);
    conversation.emit({ type: "tool_start", id, name, summary });
    result = await runWithHooks(tool, call.input, context);
  } catch (error) {
    reportIfDenied(error, name, call.input, context);
    result = { text: signal.aborted ? "Interrupted by the user." : context.app.store.explain(error), isError: true };
  }
  result.text = clipMiddle(redact(result.text), MAX_RESULT_LENGTH);
  if (result.text.trim() === "") result.text = "(no output)";
  if (result.diff) result.diff = redact(result.diff);
  if (result.display) result.display = redact(result.display);
  conversation.emit({ type: "tool_end", id, name, summary, result, elapsedMs: performance.now() - started });
  const media = [...(result.images ?? []), ...(result.document ? [result.document] : [])];
  const content = media.length > 0 ? [textBlock(result.text), ...media] : result.text;
  return { type: "tool_result", tool_use_id: id, content, is_error: result.isError || undefined };
}

/** Runs a reply's calls and gives a result for each, in order. It does not throw, even when interrupted. */
export async function runCalls(
  conversation: Conversation,
  calls: readonly ToolUseBlock[],
  signal: AbortSignal,
): Promise<ToolResultBlock[]> {
  const { app } = conversation;
  const isConcurrent = (call: ToolUseBlock): boolean => findTool(conversation, call.name)?.concurrent === true;
  const results: ToolResultBlock[] = [];
  while (results.length < calls.length) {
    const start = results.length;
    const limit = isConcurrent(calls[start]) ? Math.min(calls.length, start + MAX_CONCURRENT_CALLS) : start;
    let end = start + 1;
    while (end < limit && isConcurrent(calls[end])) end++;
    const running = calls.slice(start, end).map((call) => runCall(call, { app, conversation, signal, call }));
    for (const result of running) results.push(await result);
  }
  return results;
}

import type { Written } from "../files/access.ts";
import { diffTexts } from "../files/diff.ts";
import { formatBytes } from "../text/format.ts";
import type { ToolResult } from "./tool.ts";

/** A diff of anything larger would take a small machine's memory, and nobody would read it. */
const MAX_DIFFED_LENGTH = 1024 * 1024;

/** A short result for the model, and a diff for the user. */
export function describeWritten({ target, isNew, isChanged, before, after }: Written): ToolResult {
  if (!isChanged) return { text: `No change: ${target.name} already has this text.` };
  const diff = Math.max(before.length, after.length) > MAX_DIFFED_LENGTH ? undefined : diffTexts(before, after);
  const extent = diff ? `+${diff.added} -${diff.removed} lines` : formatBytes(target.info?.size ?? 0);
  const text = `${isNew ? "Created" : "Changed"} ${target.name} (${extent}).`;
  return { text, diff: diff?.text, changedPath: target.path };
}

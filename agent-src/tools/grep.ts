import { boolean, object, optional, string } from "../schema/schema.ts";
import { grep, MAX_SEARCH_SECONDS } from "../search/grep.ts";
import { plural } from "../text/format.ts";
import { ENCODING_FIELD } from "./fields.ts";
import { defineTool } from "./tool.ts";

const MAX_MATCHES = 100;

export const grepTool = defineTool({
  name: "grep",
  description:
    "Search lines with a JavaScript regular expression. Gives up to 100 matches as path:line:text. Skips binary and ignored files.",
  input: object({
    pattern: string(),
    path: optional(string("file or folder")),
    glob: optional(string("such as *.{c,h}")),
    ignore_case: optional(boolean()),
    encoding: ENCODING_FIELD,
  }),
  concurrent: true,
  summarize: ({ pattern, path, glob }) => `${pattern}${path ? ` in ${path}` : ""}${glob ? ` (${glob})` : ""}`,
  async run(query, context) {
    const { matches, isCut, isOutOfTime, abandoned, skipped } = await grep(query, MAX_MATCHES, context);
    const rows = matches.map(({ path, line, text }) => `${path}:${line}:${text}`);
    if (rows.length === 0) rows.push("No matches.");
    if (isCut) rows.push(`[Cut at ${MAX_MATCHES} matches; there are more. Narrow the pattern, path or glob.]`);
    if (isOutOfTime) rows.push(`[Stopped after ${MAX_SEARCH_SECONDS} s. Simplify the pattern or narrow the path.]`);
    if (abandoned.length > 0) {
      const files = plural(abandoned.length, "file");
      rows.push(`[Gave up on ${files}, first at ${abandoned[0]}: the pattern is too costly. Avoid nested repeats.]`);
    }
    if (skipped > 0) rows.push(`[Skipped ${plural(skipped, "private or unreadable path")}.]`);
    return { text: rows.join("\n"), display: plural(matches.length, "match", "matches") + (isCut ? " and more" : "") };
  },
});

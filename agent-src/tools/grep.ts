import { boolean, object, optional, string } from "../schema/schema.ts";
import { grep } from "../search/grep.ts";
import { plural } from "../text/format.ts";
import { ENCODING_FIELD } from "./fields.ts";
import { defineTool } from "./tool.ts";

const MAX_MATCHES = 100;
const MAX_SHOWN_LINE = 500;

export const grepTool = defineTool({
  name: "grep",
  description:
    "Search lines with a JavaScript regular expression. Gives up to 100 matches as path:line:text. Skips binary and ignored files unless named.",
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
    const { matches, isCut, notes } = await grep(query, { matches: MAX_MATCHES, length: MAX_SHOWN_LINE }, context);
    const rows = matches.map(({ path, line, text }) => `${path}:${line}:${text}`);
    if (rows.length === 0) rows.push("No matches.");
    if (isCut) rows.push(`[Cut at ${MAX_MATCHES} matches; there are more. Narrow the pattern, path or glob.]`);
    for (const note of notes) rows.push(`[${note}]`);
    return { text: rows.join("\n"), display: plural(matches.length, "match", "matches") + (isCut ? " and more" : "") };
  },
});

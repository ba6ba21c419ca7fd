import { object, optional, string } from "../schema/schema.ts";
import { findFiles } from "../search/find.ts";
import { plural } from "../text/format.ts";
import { defineTool } from "./tool.ts";

const MAX_FILES = 100;

export const findFilesTool = defineTool({
  name: "find_files",
  description:
    "Find up to 100 files by glob, such as src/**/*.{c,h}. A pattern with no slash matches names at any depth. Skips ignored files.",
  input: object({ pattern: string(), path: optional(string("folder to search")) }),
  concurrent: true,
  summarize: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern),
  async run({ pattern, path }, context) {
    const { paths, isCut, notes } = await findFiles(pattern, path ?? ".", MAX_FILES, context);
    const rows = paths.length > 0 ? [...paths] : ["No files match."];
    if (isCut) rows.push(`[Cut at ${MAX_FILES} files; there are more. Narrow the pattern or path.]`);
    for (const note of notes) rows.push(`[${note}]`);
    return { text: rows.join("\n"), display: plural(paths.length, "file") + (isCut ? " and more" : "") };
  },
});

import { shownPath } from "../files/paths.ts";
import { clip, plural } from "../text/format.ts";

/** A cause may be followed by a colon and what to do about it. */
export const IGNORED = "ignored: name one as path to search it";
export const GUARDED = "private, secret or denied";
export const UNREADABLE = "unreadable";
export const LINKED = "link to a folder: name it as path to search it";

const MAX_NAMED = 5;
const MAX_NAME_LENGTH = 200;

/** What a search left out, by cause, so that "No matches" never passes for more than it is. */
export class Omissions {
  private readonly causes = new Map<string, { count: number; names: string[] }>();

  constructor(private readonly workspace: string) {}

  add(cause: string, path: string): void {
    const paths = this.causes.get(cause) ?? { count: 0, names: [] };
    if (paths.count++ === 0) this.causes.set(cause, paths);
    if (paths.count <= MAX_NAMED) paths.names.push(clip(shownPath(path, this.workspace), MAX_NAME_LENGTH));
  }

  /** A sentence for each cause. */
  describe(): string[] {
    const sentences: string[] = [];
    for (const [cause, { count, names }] of this.causes) {
      const rest = count > MAX_NAMED ? ` and ${count - MAX_NAMED} more` : "";
      const kind = cause.split(":")[0];
      const advice = cause.slice(kind.length);
      sentences.push(`Skipped ${plural(count, "path")} (${kind}): ${names.join(", ")}${rest}${advice}.`);
    }
    return sentences;
  }
}

// What the test that writes the archive and the test that reads it agree on.
import { join } from "node:path";

/** It holds `home` and `project`, as commit 85fb407's codeosx left them. */
export const ARCHIVE = join(import.meta.dirname, "85fb407.tar.gz");
/** Where they were then. */
export const RECORDED_ROOT = "/tmp/earlier-codeosx";
export const PASSWORD = "open sesame";

export const speakerOf = (body): string =>
  /You are the teammate (\w+)/.exec(JSON.stringify(body.system))?.[1] ?? "lead";

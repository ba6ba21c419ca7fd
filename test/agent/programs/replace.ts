// With an argument, makes it the contents of the file f. Without one, cleans up as codeosx does when it starts.
import { encodeUtf8 } from "tsc2c:bytes";
import { messageOf } from "../../../agent-src/errors.ts";
import { HalfWritten, recoverWrites } from "../../../agent-src/files/drafts.ts";
import { replaceFile } from "../../../agent-src/files/replace.ts";

const notes = process.env.NOTES ?? "";
try {
  if (process.argv.length > 2) replaceFile(`${process.cwd()}/f`, encodeUtf8(process.argv[2]), notes);
  else for (const report of recoverWrites(notes)) console.log(report);
} catch (error) {
  console.log(error instanceof HalfWritten ? "half written:" : "as it was:", messageOf(error));
}

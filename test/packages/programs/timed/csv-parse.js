import { parse } from "csv-parse/sync";
import { files } from "./support/csv.js";
import { note, noteNumber, report, rounds } from "./support/input.js";

for (let round = rounds(10); round > 0; round--) {
  for (const file of files) {
    for (const record of parse(file, { columns: true })) {
      noteNumber(Number(record.count));
      note(record.remark);
    }
  }
}
report();

import Papa from "papaparse";
import { files } from "./support/csv.js";
import { note, noteNumber, report, rounds } from "./support/input.js";

for (let round = rounds(20); round > 0; round--) {
  for (const file of files) {
    const { data } = Papa.parse(file, { header: true, dynamicTyping: true });
    for (const record of data) noteNumber(record.count);
    note(Papa.unparse(data));
  }
}
report();

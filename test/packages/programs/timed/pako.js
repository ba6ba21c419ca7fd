import { gzip, ungzip } from "pako";
import { noteNumber, report, rounds } from "./support/input.js";
import { files } from "./support/logs.js";

for (let round = rounds(12); round > 0; round--) {
  for (const file of files) {
    const packed = gzip(file);
    noteNumber(packed.length + packed[1000]);
    noteNumber(ungzip(packed)[5000]);
  }
}
report();

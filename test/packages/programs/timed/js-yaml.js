import { dump, load } from "js-yaml";
import { note, noteNumber, report, rounds } from "./support/input.js";
import { files } from "./support/yaml.js";

for (let round = rounds(20); round > 0; round--) {
  for (const file of files) {
    const value = load(file);
    noteNumber(value.services[7].replicas);
    note(dump(value));
  }
}
report();

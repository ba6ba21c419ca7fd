import { parse, stringify } from "yaml";
import { note, noteNumber, report, rounds } from "./support/input.js";
import { files } from "./support/yaml.js";

for (let round = rounds(3); round > 0; round--) {
  for (const file of files) {
    const value = parse(file);
    noteNumber(value.services[7].replicas);
    note(stringify(value));
  }
}
report();

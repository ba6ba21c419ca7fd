import { test } from "vitest";
import { testArchitectures } from "../support/index.ts";
import { programs, testPackage } from "./corpus.ts";

/** What the ordinary job of these packages needs, and tsc2c lacks by design. */
const OUT_OF_REACH: Record<string, string> = {
  ajv: "new Function",
  argparse: "a subclass of Function",
  ejs: "new Function",
  handlebars: "new Function",
  luxon: "Intl.DateTimeFormat",
};

for (const name of programs.keys()) {
  if (name in OUT_OF_REACH) test.skip(`${name} needs ${OUT_OF_REACH[name]}`);
  else testPackage(name, testArchitectures);
}

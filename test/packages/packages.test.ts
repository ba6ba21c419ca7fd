// A few of the packages, chosen for their different styles and short builds. `make soak` runs them all.
import { testArchitectures } from "../support/index.ts";
import { testPackage } from "./corpus.ts";

const ON_HOST = "commander dayjs eventemitter3 htmlparser2 json5 mime-types minimist p-queue string-width tslib".split(
  " ",
);

for (const name of ON_HOST) testPackage(name, ["host"]);
for (const name of ["semver", "@noble/hashes"]) testPackage(name, testArchitectures);

// The tests of files, commands and sessions on the early releases, and with the home folder on NFS.
import { beforeEach, describe } from "vitest";
import { canSimulate, testArchitectures } from "../support/index.ts";
import { defaultMac } from "./support/harness.ts";

const FILES = ["files", "search", "shell", "headless", "loop", "safety/commands", "safety/undo", "safety/writes"];
const MACS = [
  { os: "10.0", hasNfsHome: false },
  { os: "10.1", hasNfsHome: false },
  { os: "10.3", hasNfsHome: false },
  { os: "10.0", hasNfsHome: true },
];

// `make test` covers the host.
testArchitectures.splice(0, Infinity, "ppc");

describe.skipIf(!canSimulate).each(MACS)("$os, home on NFS: $hasNfsHome", async (mac) => {
  beforeEach(() => void Object.assign(defaultMac, mac));
  // The query makes a module of its own, whose tests are registered again.
  for (const name of FILES) await import(/* @vite-ignore */ `./${name}.test.ts?${MACS.indexOf(mac)}`);
});

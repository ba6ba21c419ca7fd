import { test } from "vitest";
import { canSimulate } from "../support/index.ts";
import { pairings } from "./c-programs.ts";
import { converse } from "./converse.ts";
import { releasedAgent, releasedArchitectures } from "./release.ts";

const machines = pairings.filter(({ arch }) => releasedArchitectures.includes(arch));

test.skipIf(!canSimulate).each(machines)("the universal file converses on $arch $os", async (machine) => {
  await converse({ ...(await releasedAgent("universal")), ...machine });
});

// For a real Mac, which runs the file itself.
test.skipIf(!process.env.CODEOSX_EXECUTABLE)("$CODEOSX_EXECUTABLE converses on this machine", async () => {
  await converse({ path: process.env.CODEOSX_EXECUTABLE, arch: "host" });
});

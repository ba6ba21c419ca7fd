// Limits on time that are too long for `make test` to wait out.

import { expect, test } from "vitest";
import { serveHttp } from "../system/support/network.ts";
import { call, setUp } from "./support/harness.ts";

test("web_fetch gives up on a silent server", async () => {
  const url = await serveHttp(() => {});
  const agent = await setUp("host");
  expect((await agent.use([call("web_fetch", { url })], ["--yes"]))[0].text).toContain("took more than 30 s");
});

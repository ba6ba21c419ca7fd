import { expect, test } from "vitest";
import { setUp } from "../support/harness.ts";
import { AFTER, BEFORE, WAYS } from "./port-change.ts";

async function requestBytes(way: keyof typeof WAYS): Promise<number> {
  const agent = await setUp("host", { files: BEFORE });
  agent.server.script(...WAYS[way]);
  expect(await agent.run(["-p", "Change the port", "--yes"])).toMatchObject({ status: 0 });
  expect(agent.server.results()[0].text).toMatch(/"exitCode":0|exit status 0/);
  for (const [path, text] of Object.entries(AFTER)) expect(agent.read(path)).toBe(text);
  return agent.server.requests.reduce((sum, { bytes }) => sum + bytes, 0);
}

test("code mode changes 30 configs in one call, with a tenth of the request bytes", async () => {
  expect(await requestBytes("code mode")).toBeLessThan((await requestBytes("plain tools, a file a reply")) / 10);
});

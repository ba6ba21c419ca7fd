import { expect, test } from "vitest";
import { buildProgram, isSoak } from "../support/index.ts";
import { startServer } from "../system/support/network.ts";

test.each(isSoak ? ["plain", "hono"] : ["plain"])("the %s server answers", async (name) => {
  const base = `http://127.0.0.1:${await startServer(await buildProgram(`test/bench/servers/${name}.ts`))}`;
  const user = await fetch(`${base}/users/7`);
  expect([user.headers.get("content-type"), await user.json()]).toMatchObject(["application/json", { id: "7" }]);
  expect((await fetch(`${base}/none`)).status).toBe(404);
  if (name !== "hono") return;
  const created = await fetch(`${base}/users`, { method: "POST", body: '{"name":"é"}' });
  expect([created.status, await created.json()]).toEqual([201, { created: { name: "é" } }]);
});

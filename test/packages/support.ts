import { join } from "node:path";
import { expect } from "vitest";
import { run, runCommand, scratchDirectory } from "../support/index.ts";
import { link, translate } from "../support/oracle.ts";

/** Files in a scratch folder. Returns the path of the first. */
export function project(files: Record<string, string>): string {
  return join(scratchDirectory(files), Object.keys(files)[0]);
}

/** What Node prints by itself, since a loader for TypeScript bends the rules between the two module systems. */
export async function printedByNode(entry: string): Promise<string> {
  const { status, stdout, stderr } = await runCommand([process.execPath, "--stack-trace-limit=0", entry]);
  if (status !== 0) throw new Error(`Node failed on ${entry}:\n${stderr}`);
  return stdout;
}

export async function expectPrints(entry: string, stdout: string): Promise<void> {
  expect(stdout).not.toBe("");
  expect(await run(await link(translate(entry), { arch: "host" }))).toMatchObject({ status: 0, stderr: "", stdout });
}

export async function expectAsNode(entry: string): Promise<void> {
  await expectPrints(entry, await printedByNode(entry));
}

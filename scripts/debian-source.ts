// Downloads a Debian source package without root and without touching the system's apt state.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

/** Asking apt for its targets covers both the one-line and the deb822 form of a sources file. */
async function sourceEntries(): Promise<string> {
  const format = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)";
  const { stdout } = await execa("apt-get", ["indextargets", "--no-release-info", "--format", format]);
  const entries = stdout.split("\n").filter((entry) => /\/(debian|ubuntu)[^ ]* \S+ (main|universe)$/.test(entry));
  return `${[...new Set(entries)].join("\n")}\n`;
}

/** Returns the path of the package's original tarball, below `folder`. */
export async function downloadDebianSource(name: string, folder: string): Promise<string> {
  for (const part of ["lists/partial", "parts", "cache"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "sources.list"), await sourceEntries());
  const options = Object.entries({
    "Dir::Etc::SourceList": "sources.list",
    "Dir::Etc::SourceParts": "parts",
    "Dir::State::Lists": "lists",
    "Dir::Cache": "cache",
  }).flatMap(([option, path]) => ["-o", `${option}=${join(folder, path)}`]);

  // A third party's repository often has no source index, which must not stop us using Debian's.
  await execa("apt-get", [...options, "update"], { reject: false });
  await execa("apt-get", [...options, "source", "--download-only", name], { cwd: folder });
  const tarball = readdirSync(folder).find((file) => /\.orig\.tar\.[a-z0-9]+$/.test(file));
  if (tarball === undefined) throw new Error(`Debian's ${name} has no original tarball`);
  return join(folder, tarball);
}

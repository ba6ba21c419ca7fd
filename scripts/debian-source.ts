// Downloads a source tarball from the Debian or Ubuntu mirror that apt uses, without root and without touching apt's
// state. A mirror's pool holds every supported release's files, so the pinned version is found even where this release
// has moved on to another.
import { join } from "node:path";
import { execa } from "execa";

/** Asking apt for its targets covers both the one-line and the deb822 form of a sources file. */
async function pools(): Promise<string[]> {
  const format = "$(REPO_URI)pool/$(COMPONENT)";
  const { stdout } = await execa("apt-get", ["indextargets", "--no-release-info", "--format", format]);
  return [...new Set(stdout.split("\n"))].filter((pool) => /\/(debian|ubuntu)\S*\/pool\/(main|universe)$/.test(pool));
}

/** `path` is relative to a pool. Returns the file's path below `folder`. The caller must verify its contents. */
export async function downloadDebianSource(path: string, folder: string): Promise<string> {
  const file = join(folder, "archive");
  for (const pool of await pools()) {
    // apt's own downloader honours its proxies and kinds of mirror.
    const download = await execa("/usr/lib/apt/apt-helper", ["download-file", `${pool}/${path}`, file], {
      reject: false,
    });
    if (!download.failed) return file;
  }
  throw new Error("none of apt's mirrors has it");
}

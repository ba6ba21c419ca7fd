// Saves a URL to a file, which the tools of an old Mac cannot do once the address starts with https.
//
//   download URL [FILE]
import { closeSync, existsSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

async function download(url: URL, file: string): Promise<number> {
  if (existsSync(file)) throw new Error(`${file} already exists`);
  const response = await fetch(url);
  if (!response.ok || response.body === null) throw new Error(`the server answered with status ${response.status}`);

  // The file gets its name only when it is whole.
  const partial = `${file}.${process.pid}.part`;
  const fd = openSync(partial, "wx");
  let size = 0;
  try {
    for await (const bytes of response.body) {
      writeFileSync(fd, bytes);
      size += bytes.length;
    }
    renameSync(partial, file);
    return size;
  } finally {
    closeSync(fd);
    rmSync(partial, { force: true });
  }
}

const [address, chosen] = process.argv.slice(2);
if (address === undefined || !URL.canParse(address)) {
  console.error("usage: download URL [FILE]");
  process.exit(2);
}
try {
  const url = new URL(address);
  const file = chosen ?? (basename(url.pathname) || "index.html");
  console.log(`${file}: ${await download(url, file)} bytes`);
} catch (error) {
  console.error(`download: ${(error as Error).message}`);
  process.exit(1);
}

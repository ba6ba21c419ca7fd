// Shares a folder over HTTP, which is the easiest way to get files off an old Mac.
//
//   serve [FOLDER] [--port 8080] [--host 127.0.0.1]
//
// Only this machine can connect unless the host is given as 0.0.0.0. Names that start with a dot are never served, and
// neither is what a link leads to outside the folder.
import { createReadStream, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import { parseArgs } from "node:util";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".gif", "image/gif"],
  [".jpg", "image/jpeg"],
  [".png", "image/png"],
  [".pdf", "application/pdf"],
  [".mov", "video/quicktime"],
  [".sit", "application/x-stuffit"],
]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { port: { type: "string", default: "8080" }, host: { type: "string", default: "127.0.0.1" } },
});
const root = realpathSync(positionals[0] ?? ".");

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { "Content-Type": "text/plain" }).end(`${STATUS_CODES[status]}\n`);
}

/** Throws if there is no such file, or it is not shared. */
function fileAt(path: string): string {
  const file = realpathSync(join(root, decodeURIComponent(path)));
  const names = relative(root, file).split("/");
  if (names.some((name) => name.startsWith("."))) throw new Error("not shared");
  return file;
}

function sendListing(response: ServerResponse, folder: string): void {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  const items = entries.map((entry) => {
    const slash = entry.isDirectory() ? "/" : "";
    const label = entry.name.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<li><a href="${encodeURIComponent(entry.name)}${slash}">${label}${slash}</a></li>\n`;
  });
  response.setHeader("Content-Type", "text/html; charset=utf-8");
  response.end(`<title>Files</title>\n<ul>\n${items.sort().join("")}</ul>\n`);
}

/** A range lets a download go on where it stopped. */
function sendFile(request: IncomingMessage, response: ServerResponse, file: string, { size, mtime }: Stats): void {
  const modified = mtime.toUTCString();
  const isUnchanged = (request.headers["if-range"] ?? modified) === modified;
  const range = isUnchanged ? /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "") : null;
  const start = range ? Number(range[1]) : 0;
  const end = range?.[2] ? Math.min(Number(range[2]), size - 1) : size - 1;
  if (range) response.setHeader("Content-Range", `bytes ${start > end ? "*" : `${start}-${end}`}/${size}`);
  if (range && start > end) return void refuse(response, 416);

  response.statusCode = range ? 206 : 200;
  response.setHeader("Content-Type", TYPES.get(extname(file).toLowerCase()) ?? "application/octet-stream");
  response.setHeader("Content-Length", end - start + 1);
  response.setHeader("Last-Modified", modified).setHeader("Accept-Ranges", "bytes");
  if (request.method === "HEAD" || size === 0) return void response.end();
  const source = createReadStream(file, { start, end });
  response.on("close", () => source.destroy());
  source.on("error", () => response.destroy()).pipe(response);
}

const server = createServer((request, response) => {
  if (request.method !== "GET" && request.method !== "HEAD")
    return void refuse(response.setHeader("Allow", "GET, HEAD"), 405);
  try {
    const [path] = (request.url ?? "").split("?");
    const file = fileAt(path);
    const stats = statSync(file);
    if (stats.isFile()) sendFile(request, response, file, stats);
    else if (path.endsWith("/")) sendListing(response, file);
    else response.writeHead(301, { Location: `./${path.slice(path.lastIndexOf("/") + 1)}/` }).end();
  } catch {
    refuse(response, 404);
  }
});

server.on("error", (error) => {
  console.error(`serve: ${error.message}`);
  process.exit(1);
});
server.listen(Number(values.port), values.host, () => {
  console.log(`Serving ${root} at http://${values.host}:${(server.address() as AddressInfo).port}/`);
});

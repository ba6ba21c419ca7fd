// Writes plain ustar archives with no extended headers, which the tar of 2001 reads. The same files always give the
// same bytes.
import { gzipSync } from "node:zlib";

export interface TarEntry {
  path: string;
  contents: Uint8Array;
  isExecutable?: boolean;
}

const BLOCK = 512;
const RECORD = 20 * BLOCK;
const LONGEST_PATH = 99;
/** The day that Mac OS X 10.0 came out: in the past even on a Mac whose clock is years slow, or make would complain. */
const MODIFIED = Date.UTC(2001, 2, 24) / 1000;

function headerOf(path: string, size: number, mode: number): Buffer {
  if (Buffer.byteLength(path) > LONGEST_PATH) throw new Error(`${path} is too long for an old tar`);
  const header = Buffer.alloc(BLOCK);
  const octal = (offset: number, digits: number, value: number): number =>
    header.write(`${value.toString(8).padStart(digits, "0")}\0`, offset);
  header.write(path);
  octal(100, 7, mode);
  octal(108, 7, 0);
  octal(116, 7, 0);
  octal(124, 11, size);
  octal(136, 11, MODIFIED);
  header.write(`        ${path.endsWith("/") ? 5 : 0}`, 148);
  header.write("ustar\x0000", 257);
  const checksum = header.reduce((sum, byte) => sum + byte);
  octal(148, 6, checksum);
  return header;
}

function padding(size: number, unit: number): Buffer {
  return Buffer.alloc((unit - (size % unit)) % unit);
}

export function tarGzip(entries: TarEntry[]): Buffer {
  const folders = new Set(
    entries.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))),
  );
  const archive = Buffer.concat([
    ...[...folders].map((folder) => headerOf(folder, 0, 0o755)),
    ...entries.flatMap(({ path, contents, isExecutable }) => [
      headerOf(path, contents.length, isExecutable ? 0o755 : 0o644),
      contents,
      padding(contents.length, BLOCK),
    ]),
    Buffer.alloc(2 * BLOCK),
  ]);
  return gzipSync(Buffer.concat([archive, padding(archive.length, RECORD)]), { level: 9 });
}

// Writes the release archives and their checksums. Usage: tsx scripts/dist.ts [FOLDER [ARCH...]]
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../bin/cache.js";
import { withDefaults } from "../compiler/cli/build.ts";
import { AGENT_NAME, entryOf, translate } from "../compiler/cli/source.ts";
import { buildExecutable, targetsFor } from "../compiler/link/build.ts";
import { kitFiles } from "../compiler/link/kit/write.ts";
import { joinMachO } from "../compiler/link/macho-fat.ts";
import { packageRoot } from "../compiler/package-root.ts";
import { macArchitectures } from "../targets/target.ts";
import { type TarEntry, tarGzip } from "./tar.ts";

const folder = process.argv[2] ?? join(packageRoot, "dist/release");
const named = process.argv.slice(3);
const architectures = macArchitectures.filter((arch) => named.length === 0 || named.includes(arch));
const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
const checksums: string[] = [];

function writeArchive(variant: string, entries: TarEntry[]): void {
  const name = `${AGENT_NAME}-${version}-${variant}`;
  const archive = tarGzip(entries.map((entry) => ({ ...entry, path: `${name}/${entry.path}` })));
  writeAtomically(join(folder, `${name}.tar.gz`), archive);
  checksums.push(`${createHash("sha256").update(archive).digest("hex")}  ${name}.tar.gz\n`);
  console.log(join(folder, `${name}.tar.gz`));
}

const program = await translate(entryOf(undefined));
const options = withDefaults(undefined, {});
const kit = [...kitFiles(program, AGENT_NAME, options)].map(([path, text]) => ({ path, contents: Buffer.from(text) }));
const documents = kit.filter(({ path }) => path === "NOTICES" || path === `${AGENT_NAME}.1`);

function writeExecutable(variant: string, contents: Uint8Array): void {
  writeArchive(variant, [{ path: AGENT_NAME, contents, isExecutable: true }, ...documents]);
}

const slices: Uint8Array[] = [];
for (const arch of architectures) {
  const { bytes } = await buildExecutable(program, await targetsFor({ arch }), { ...options, arch });
  writeExecutable(arch, bytes);
  slices.push(bytes);
}
writeExecutable("universal", joinMachO(slices));
writeArchive("source", kit);
writeAtomically(join(folder, "SHA256SUMS"), checksums.join(""));

// Mac files, as other tools read them.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { installedVersions } from "../../compiler/link/llvm.ts";
import { memoize } from "../../compiler/memoize.ts";
import { buildProgram, isSoak, runCommand } from "../support/index.ts";
import { releasedAgent } from "./release.ts";

/** The user-level instructions of the PowerPC 750, under the names that llvm-objdump gives them. */
const G3_INSTRUCTION = new RegExp(
  `^(${[
    "add([cei]|ic|is|[mz]e)?|sub(f?c?|fe|fic|f[mz]e)|neg|mul(li|lw|hwu?)|divwu?|l(i|is)|mr|not|nop",
    "(and|or|xor)(is?)?|andc|orc|nand|nor|eqv|exts[bh]|cntlzw|s[lr]wi?|srawi?|rlw(inm|imi|nm)|rotlwi?|clr[lr]wi",
    "cmpl?wi?|l(bz|h[az]|wz|f[sd])u?x?|st([bhw]|f[sd])u?x?|(l|st)[hw]brx|(l|st)mw|stfiwx",
    "b(l|ctrl?|lrl?)?|b(t|f|dn?z|eq|ne|[lg][te])(lr|ctr)?l?[+-]?|bc(lr)?|cr(n?and|n?or|xor|eqv|andc|orc|clr|set|not|move)",
    "mcrf|m[ft](lr|ctr|xer|cr)|mtcrf|mftb|sc|trap",
    "f(add|sub|mul|div|n?madd|n?msub)s?|f(n?abs|neg|mr|rsp|ctiwz?|cmpu|sel|rsqrte)|mffs|mtfs(f|b[01])",
  ].join("|")})\\.?$`,
);

const isAgent = (arch) => isSoak || arch === "ppc";

/** The agent where a release was built, and otherwise a program whose runtime other tests have compiled. */
const fileFor = (arch) =>
  isAgent(arch) ? releasedAgent(arch) : buildProgram("test/debugging/programs/frames.ts", { arch, traces: true });

async function disassemble(arch): Promise<string[]> {
  const { path } = await fileFor(arch);
  const objdump = installedVersions("llvm-objdump")[0];
  const { stdout } = await runCommand([objdump, "--macho", "-d", "--no-show-raw-insn", path]);
  return [...stdout.matchAll(/^ *[0-9a-f]+:\s+(\S+)/gm)].map((match) => match[1]);
}

const disassemblies = new Map();
const mnemonicsOf = (arch) => memoize(disassemblies, arch, () => disassemble(arch));

describe("executables", () => {
  test("`file` knows each slice of the universal file", async () => {
    const { stdout } = await runCommand(["file", (await fileFor("universal")).path]);
    expect(stdout).toMatch(/universal binary with 4 architectures.*ppc executable.*i386.*x86_64.*arm64/s);
  });

  test("ppc uses only a G3's instructions", async () => {
    const mnemonics = [...new Set(await mnemonicsOf("ppc"))];
    expect(mnemonics).toEqual(expect.arrayContaining(["lwz", "fmul", "sc"]));
    expect(mnemonics.filter((name) => !G3_INSTRUCTION.test(name))).toEqual([]);
  });

  test.each([
    ["ppc", ["sc"]],
    ["i386", ["int"]],
    ["x86_64", ["syscall"]],
    ["arm64", []],
  ])("%s enters the kernel by %j", async (arch, expected) => {
    const mnemonics = await mnemonicsOf(arch);
    expect(mnemonics.length).toBeGreaterThan(isAgent(arch) ? 100_000 : 10_000);
    expect(mnemonics.filter((name) => /^(sc|int|syscall|sysenter|svc)$/.test(name))).toEqual(expected);
  });

  test("arm64's signature has the hash of every page before it", async () => {
    const bytes = readFileSync((await fileFor("arm64")).path);
    const directory = bytes.subarray(bytes.lastIndexOf(Buffer.from("fade0c02", "hex")));
    const [hashes, pages, signed] = [16, 28, 32].map((offset) => directory.readUInt32BE(offset));
    expect(signed).toBe(bytes.lastIndexOf(Buffer.from("fade0cc0", "hex")));
    expect(pages).toBe(Math.ceil(signed / 4096));
    const digests = Array.from({ length: pages }, (_, page) =>
      createHash("sha256")
        .update(bytes.subarray(4096 * page, Math.min(4096 * (page + 1), signed)))
        .digest("hex"),
    );
    expect(directory.toString("hex", hashes, hashes + 32 * pages)).toBe(digests.join(""));
  });
});

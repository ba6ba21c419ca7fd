// Each pass of compiler/link/ppc on a few lines of assembly: where it must act, and where it must not.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findClang, findLinker } from "../../compiler/link/llvm.ts";
import { readElf } from "../../compiler/link/macho-elf.ts";
import { viewOf } from "../../compiler/link/macho-format.ts";
import { joinChains } from "../../compiler/link/ppc/chains.ts";
import { decode, encode, type Instruction, labelsOf, without } from "../../compiler/link/ppc/code.ts";
import {
  dropFramePointer,
  markCallsThatNeedFrame,
  mergeSaves,
  standardiseFrame,
} from "../../compiler/link/ppc/frames.ts";
import { jumpToFailures, mayReturn, tidyJumps } from "../../compiler/link/ppc/jumps.ts";
import { increaseLikeness } from "../../compiler/link/ppc/likeness.ts";
import { findLiveness } from "../../compiler/link/ppc/liveness.ts";
import { removeMoves } from "../../compiler/link/ppc/moves.ts";
import { outline } from "../../compiler/link/ppc/outline.ts";
import { compareResults } from "../../compiler/link/ppc/results.ts";
import { identities } from "../../compiler/link/ppc/runs.ts";
import { findFrameless, jumpFrom } from "../../compiler/link/ppc/tail-calls.ts";
import { runTool } from "../../compiler/link/tools.ts";
import { canSimulate, scratchDirectory } from "../support/index.ts";

type Pass = (code: Instruction[], named: (symbol: string) => Instruction) => Instruction[];

/** All of it is cold, and anything named may be called from elsewhere. */
async function assemble(source: string) {
  const folder = scratchDirectory({ "code.s": `${source.replaceAll(";", "\n")}\n` });
  const clang = await findClang("ppc");
  await runTool([...clang.command, "--target=powerpc-unknown-none-elf", "-c", "code.s"], "assembling failed", folder);
  await runTool([findLinker(clang, "ld.lld"), "-e0", "code.o", "-o", "code"], "linking failed", folder);
  const { sections, symbols } = readElf(readFileSync(join(folder, "code")));
  const [text] = sections;
  const view = viewOf(text.contents as Uint8Array);
  const words = Array.from({ length: text.size / 4 }, (_, index) => view.getUint32(4 * index));
  const { code, at } = decode(text, words, Infinity, []);
  const named = (wanted: string): Instruction => at(symbols.find(({ name }) => name === wanted)?.address ?? 0);
  for (const { name } of symbols) if (name) named(name).isPinned = true;
  return { code: code.slice(0, -1), named };
}

function wordsOf(code: Instruction[]): string[] {
  return Buffer.from(encode(code, 0)).toString("hex").match(/.{8}/g) ?? [];
}

/** A case without a result must stay as it is. */
function check(pass: Pass, cases: [name: string, source: string, result?: string][]): void {
  test.each(cases.map(([name, source, result = source]) => [name, source, result]))("%s", async (_, source, result) => {
    const { code, named } = await assemble(source);
    expect(wordsOf(pass(code, named))).toEqual(wordsOf((await assemble(result)).code));
  });
}

const times = (count: number, text: string): string => Array(count).fill(text).join(";");

describe.skipIf(!canSimulate)("moves", () => {
  check(removeMoves, [
    ["reads the source instead", "mr 5,30; addi 3,5,1; blr", "addi 3,30,1; blr"],
    ["drops a move back", "mr 30,3; stw 4,0(30); mr 3,30; blr", "mr 30,3; stw 4,0(30); blr"],
    ["keeps one after a change", "mr 30,3; addi 3,3,1; stw 3,0(4); mr 3,30; blr"],
    ["keeps a value whose source changes", "mr 5,30; li 30,1; add 3,5,30; blr"],
    ["keeps a value that a branch needs", "mr 5,30; beq 1f; li 5,0; 1: addi 3,5,1; blr"],
    ["keeps a register that is updated", "mr 5,30; lwzu 3,4(5); blr"],
    [
      "passes only what is read",
      "mr 5,30; mr 6,29; bl f; blr; f: add 3,3,5; blr",
      "mr 5,30; bl f; blr; f: add 3,3,5; blr",
    ],
    ["passes everything to an unknown function", "mr 10,30; bctrl; blr"],
    ["tests for zero", "mr 30,3; cmplwi 3,0; beq 1f; li 3,1; 1: blr", "mr. 30,3; beq 1f; li 3,1; 1: blr"],
    ["keeps an unsigned order", "mr 30,3; cmplwi 3,0; beq 1f; bgt 1f; li 3,1; 1: blr"],
  ]);
});

describe.skipIf(!canSimulate)("saved registers", () => {
  check(
    (code) => without(code, new Set(mergeSaves(code, labelsOf(code)))),
    [
      [
        "merges those at the top of the frame",
        "stwu 1,-32(1); stw 29,20(1); stw 30,24(1); li 30,0; lwz 30,24(1); lwz 29,20(1); addi 1,1,32; blr",
        "stwu 1,-32(1); stmw 29,20(1); li 30,0; lmw 29,20(1); addi 1,1,32; blr",
      ],
      ["leaves other stores", "stwu 1,-32(1); stw 29,8(1); stw 30,12(1); addi 1,1,32; blr"],
      ["leaves them if r31 is saved apart", "stwu 1,-32(1); stw 29,20(1); stw 30,24(1); li 3,0; stw 31,28(1); blr"],
    ],
  );
});

describe.skipIf(!canSimulate)("frames", () => {
  const ending = "addi 31,31,32; lwz 0,-4(31); mr 1,31; mr 31,0; blr";
  check(
    (code) => without(code, new Set(dropFramePointer(code))),
    [
      [
        "need no pointer",
        `stwu 1,-32(1); stw 31,28(1); mr 31,1; addi 3,31,8; ${ending}`,
        "stwu 1,-32(1); addi 3,1,8; addi 1,1,32; blr",
      ],
      ["unless they grow", `stwu 1,-32(1); stw 31,28(1); mr 31,1; stwux 4,1,3; addi 3,31,8; ${ending}`],
    ],
  );
  check(
    (code) => {
      standardiseFrame(code);
      return code;
    },
    [
      [
        "fill their slots",
        "stwu 1,-32(1); stmw 29,20(1); lmw 29,20(1); addi 1,1,32; blr",
        "stwu 1,-32(1); stmw 26,8(1); lmw 26,8(1); addi 1,1,32; blr",
      ],
      ["unless they hold locals", "stwu 1,-32(1); stmw 29,20(1); addi 3,1,8; lmw 29,20(1); addi 1,1,32; blr"],
    ],
  );
});

describe.skipIf(!canSimulate)("results", () => {
  const callers = (test: string): string => `${times(2, `bl f; ${test} 1f; li 3,1; 1:`)}; blr`;
  check(
    (code, named) => compareResults(code, [code.slice(named("f").index)]),
    [
      [
        "are compared once",
        `${callers("cmplwi 3,0; beq")}; f: lwz 3,0(3); blr`,
        `${callers("beq")}; f: lwz 3,0(3); cmpwi 3,0; blr`,
      ],
      ["not for an unsigned order", `${callers("cmplwi 3,0; bgt")}; f: lwz 3,0(3); blr`],
      ["not if there is another way out", `${callers("cmplwi 3,0; beq")}; f: mflr 0; beqlr; blr`],
    ],
  );
});

describe.skipIf(!canSimulate)("chains", () => {
  check(
    (code, named) => joinChains(code, named("copy").index),
    [
      [
        "run on into their target",
        "bl copy; blr; f: li 4,0; blr; copy: li 3,0; b f",
        "bl copy; blr; copy: li 3,0; li 4,0; blr",
      ],
      ["not if something else does", "bl copy; f: li 4,0; blr; copy: li 3,0; b f"],
      ["not round a loop", "bl copy; blr; copy: li 3,0; b copy"],
      [
        "only those that leave a conditional branch in reach",
        "beq 1f; blr; f: blr; .fill 8188,4,0x4e800020; 1: blr; g: blr; copy: li 3,0; b f; li 4,0; b g",
        "beq 1f; blr; f: blr; .fill 8188,4,0x4e800020; 1: blr; li 4,0; blr; li 3,0; b f",
      ],
    ],
  );
});

describe.skipIf(!canSimulate)("likeness", () => {
  const common = times(3, "mr 30,3; lwz 31,4(30); li 4,1; li 5,2; blr");
  const copies = times(3, "lwz 6,4(3); stw 6,8(3); blr");
  const framed = (body: string, restore = "lmw 30,8(1)"): string =>
    `${common}; f: stmw 30,8(1); ${body}; ${restore}; blr`;
  check(
    (code, named) => increaseLikeness(code, [code.slice(named("f").index)]),
    [
      [
        "exchanges saved registers",
        framed("mr 31,3; lwz 30,4(31); bctrl; stw 30,0(31)"),
        framed("mr 30,3; lwz 31,4(30); bctrl; stw 31,0(30)"),
      ],
      ["not for one that is not saved", `${common}; f: stw 31,8(1); mr 31,3; bctrl; stw 3,0(31); lwz 31,8(1); blr`],
      ["not round an unknown instruction", framed("mr 31,3; lwz 30,4(31); lwbrx 3,0,30")],
      ["renames a temporary", `${copies}; f: lwz 5,4(3); stw 5,8(3); blr`, `${copies}; f: lwz 6,4(3); stw 6,8(3); blr`],
      ["not to a register in use", `${copies}; f: lwz 5,4(3); stw 5,8(3); stw 6,0(3); blr`],
      ["not an argument", `${copies}; g: stw 5,0(3); blr; f: lwz 5,4(3); stw 5,8(3); b g`],
      ["drops a move to itself", `${common}; f: lwz 5,4(3); mr 4,5; blr`, `${common}; f: lwz 4,4(3); blr`],
      ["reorders", `${common}; f: li 5,2; li 4,1; blr`, `${common}; f: li 4,1; li 5,2; blr`],
      ["not across a label", `${common}; f: li 5,2; g: li 4,1; blr`],
      ["not a load past a store", `${times(3, "lwz 3,0(4); stw 5,0(6); blr")}; f: stw 5,0(6); lwz 3,0(4); blr`],
    ],
  );
});

describe.skipIf(!canSimulate)("outlining", () => {
  const outlined: Pass = (code) => {
    findLiveness(code);
    return outline(code);
  };
  /** Four places that differ before and after `run`, in a function that has saved its return address. */
  const sites = (run: string, rest = ""): string =>
    `${[0, 1, 2, 3].map((nth) => `li 9,${nth}; ${run}; li 10,${nth}`).join(";")}; 8: ${rest}; mtlr 31; blr; f: blr`;
  const choice = "cmpwi 3,7; beq 1f; li 3,4; 1: lwzx 3,30,3";
  const guard = "cmplwi 30,5; blt 8f; lhz 3,0(30); cmplwi 3,2; bne 8f";
  const calls = "li 3,1; bl f; stw 3,4(30); bl f; mr 29,3";
  check(outlined, [
    ["shares inner branches", sites(choice), `${sites("bl 9f")}; 9: ${choice}; blr`],
    [
      "shares tests that lead to one place",
      sites(guard),
      `${sites("bl 9f; bne 8f")}; 9: cmplwi 30,5; blt 2f; lhz 3,0(30); cmplwi 3,2; 1: blr; 2: crclr 2; b 1b`,
    ],
    [
      "not if that place reads the condition",
      sites(guard, "beq 1f; li 3,0; 1:"),
      `${sites("cmplwi 30,5; blt 8f; bl 9f; bne 8f", "beq 1f; li 3,0; 1:")}; 9: lhz 3,0(30); cmplwi 3,2; blr`,
    ],
    ["shares calls", sites(calls), `${sites("bl 9f")}; 9: mflr 0; stw 0,0(1); ${calls}; lwz 0,0(1); mtlr 0; blr`],
    ["leaves a return address alone", `${[1, 2, 3, 4].map((nth) => `${choice}; li 4,${nth}`).join(";")}; blr`],
  ]);

  const call = "bl f; stw 3,4(30); bl f";
  const withFrames: Pass = (code, named) => {
    markCallsThatNeedFrame(code, named("setjmp"));
    return outlined(code, named);
  };
  const apart = `${sites("bl f; bl 9f", "lwz 31,0(1)")}; setjmp: blr; 9: stw 3,4(30); b f`;
  check(withFrames, [
    ["keeps out of a frame whose first word is read", `${sites(call, "lwz 31,0(1)")}; setjmp: blr`, apart],
    ["keeps out of the frame round setjmp", `${sites("bl setjmp; bl f; bl setjmp")}; setjmp: blr`],
  ]);
});

describe.skipIf(!canSimulate)("jumps", () => {
  check(tidyJumps, [
    [
      "skips a jump",
      "f: beq 1f; li 3,0; blr; 1: b g; h: li 3,1; g: li 4,1; blr",
      "f: beq g; li 3,0; blr; h: li 3,1; g: li 4,1; blr",
    ],
    ["returns at once", "f: beq 1f; li 3,0; 1: blr", "f: beqlr; li 3,0; blr"],
    ["keeps a jump that goes far", `f: beq 1f; b g; 1: ${times(8200, "nop")}; g: li 3,0; blr`],
  ]);

  const callees = "longjmp: blr; fail: bl longjmp; blr; done: li 3,0; blr; last: b done";
  check(
    (code, named) => {
      jumpToFailures(code, named("longjmp"));
      return code;
    },
    [
      [
        "jumps only to what never returns",
        `bl last; bl fail; blr; ${callees}`,
        `bl last; b fail; blr; ${callees.replace("bl longjmp", "b longjmp")}`,
      ],
    ],
  );
});

describe.skipIf(!canSimulate)("tail calls", () => {
  const [opening, closing] = ["mflr 0; stwu 1,-16(1); stw 0,20(1)", "lwz 0,20(1); addi 1,1,16; mtlr 0; blr"];
  const callees = "f: blr; fail: b fail";
  const pass: Pass = (code, named) => {
    const { frames, lastCalls, failures } = findFrameless(
      [code.slice(0, named("f").index)],
      mayReturn(code, undefined),
    );
    jumpFrom([...lastCalls, ...failures]);
    return without(code, new Set(frames));
  };
  check(pass, [
    ["jumps to the last callee", `${opening}; li 4,1; bl f; ${closing}; ${callees}`, `li 4,1; b f; blr; ${callees}`],
    [
      "jumps to a failure",
      `${opening}; beq 1f; ${closing}; 1: bl fail; ${callees}`,
      `beq 1f; blr; 1: b fail; ${callees}`,
    ],
    ["keeps a frame that outlasts a call", `${opening}; bl f; li 3,0; ${closing}; ${callees}`],
    ["keeps a frame that holds a variable", `${opening}; addi 3,1,8; bl f; ${closing}; ${callees}`],
    ["keeps the frame of a long function", `${opening}; ${times(10, "addi 3,3,1")}; bl f; ${closing}; ${callees}`],
  ]);
});

test.skipIf(!canSimulate)("a call that stands for a run differs from an ordinary call to the same place", async () => {
  const { code } = await assemble("f: bl g; bl g; bl g; g: li 3,1; blr");
  code[0].standsFor = [code[3]];
  const [standing, ordinary, other] = identities(code);
  expect([standing === ordinary, ordinary === other]).toEqual([false, true]);
});

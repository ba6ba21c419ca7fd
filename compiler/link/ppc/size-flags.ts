// LLVM tunes PowerPC code for speed even at -Oz. These internal options turn that off, and keep like code alike, which
// gives compiler/link/ppc more to share.
import { tryTool } from "../tools.ts";

const OPTIONS = [
  // Reordering and moving prologues hide repeats.
  ...["-enable-shrink-wrap=false", "-enable-misched=false", "-enable-post-misched=false", "-disable-post-ra"],
  // Blocks in the order of the source need fewer jumps than blocks in the order of their guessed heat.
  "-disable-block-placement",
  // A value computed early occupies a register, which must be saved and restored.
  ...["-disable-machine-licm", "-disable-constant-hoisting", "-enable-global-merge=false", "-ppc-gep-opt=false"],
  ...["-enable-pre=false", "-enable-load-pre=false"],
  // A constant that is loaded where it is used looks the same in every function.
  "-disable-machine-cse",
  // A file's pool of strings would keep those of dead functions, and those that other files have too.
  "-ppc-merge-string-pool=false",
  // The inliner overrates a call, and underrates the 64-bit arithmetic and conversions that it would copy.
  "-inline-call-penalty=0",
  // These add set-up code before loops.
  ...["-disable-lsr", "-disable-ppc-preinc", "-disable-ppc-ctrloops", "-disable-ppc-instr-form-prep"],
  // A G3 has no conditional move, so a select becomes a branch again, with both arms computed.
  ...["-phi-node-folding-threshold=0", "-two-entry-phi-node-folding-threshold=0"],
  ...["-disable-tail-duplicate", "-disable-early-taildup", "-tail-merge-size=2", "-ppc-min-jump-table-entries=6"],
];

/** The flags for those options that this clang has: they come and go between versions. */
export async function ppcSizeFlags(clang: string[]): Promise<string[]> {
  const flagsOf = (options: string[]): string[] => options.flatMap((option) => ["-mllvm", option]);
  const { output } = await tryTool([...clang, ...flagsOf(OPTIONS), "-fsyntax-only", "-xc", "/dev/null"]);
  return flagsOf(OPTIONS.filter((option) => !output.includes(`Unknown command line argument '${option}'`)));
}

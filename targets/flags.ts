// Flags for a C compiler that we do not know in advance. Both `tsc2c build` and the source kit try each row's
// alternatives in turn, and keep the first that the compiler takes without a word.

export const semanticFlags: string[][] = [
  // Apple's precompiling preprocessor on 10.0 and 10.1 rejects some valid C.
  ["-no-cpp-precomp"],
  // JavaScript rounds after every operation, and to double precision.
  ["-ffp-contract=off", "-mno-fused-madd"],
  ["-msse2 -mfpmath=sse"],
  ["-fno-math-errno"],
  ["-fno-strict-aliasing"],
  // Runaway recursion must reach the stack check instead of looping.
  ["-fno-optimize-sibling-calls"],
];

export const sizeFlags: string[][] = [["-ffunction-sections -fdata-sections"], ["-fno-asynchronous-unwind-tables"]];

/** Third-party code is not ours to tidy, and fdlibm relies on signed overflow. */
export const vendorFlags: string[][] = [["-w"], ["-fwrapv"]];

export const optimiseForSize: string[] = ["-Oz", "-Os", "-O"];

export const dropDeadCode: string[] = ["-Wl,--gc-sections", "-Wl,-dead_strip"];

/** For generated C under clang, which then tells fields apart; see runtime-c/core/emitted.h. */
export const TYPED_ALIASING = "-fstrict-aliasing";

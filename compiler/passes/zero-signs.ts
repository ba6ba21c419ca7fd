// Marks the values whose users cannot tell -0 from 0. A product or remainder of whole numbers can then stay whole.
//
// Method. The arguments whose sign some user sees are collected first, and then those that pass their sign on to one of
// these. All other values are marked.
//
// Invariant. An operation that is not listed here counts as seeing the sign.
import { traitsOfIntrinsic } from "../ir/intrinsics.ts";
import type { Body, Instruction } from "../ir/ir.ts";
import { isBitwise } from "./flow/ranges.ts";

/** A user sees the sign of a zero, or ignores it, or at most passes it on as the sign of its own zero. */
type Use = "sees" | "ignores" | "passes";

function useOf(user: Instruction, position: number): Use {
  switch (user.op) {
    case "arithmetic":
      if (user.operator === "**" || (user.operator === "/" && position === 1)) return "sees";
      return isBitwise(user.operator) ? "ignores" : "passes";
    case "intrinsic":
      return traitsOfIntrinsic(user.name).zeroSign ?? "sees";
    case "getIndex":
    case "setIndex":
      return position === 1 ? "ignores" : "sees";
    case "refine":
    case "convert":
      return position === 0 ? "passes" : "ignores";
    case "phi":
    case "assume":
    case "defined":
    case "toNumber":
    case "negate":
      return "passes";
    case "test":
    case "not":
    case "branch":
    case "concat":
      return "ignores";
    default:
      return "sees";
  }
}

export function markSignlessZeros({ instructions }: Body): void {
  const argumentsThat = (user: Instruction, use: Use): Instruction[] =>
    user.args.filter((_, position) => useOf(user, position) === use);
  const seen = new Set(instructions.flatMap((user) => argumentsThat(user, "sees")));
  for (const user of seen) for (const arg of argumentsThat(user, "passes")) seen.add(arg);
  for (const instruction of instructions) instruction.isSignless = !seen.has(instruction);
}

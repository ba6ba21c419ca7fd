// A new array that is at once given a length or a capacity. Hot code makes its cell large enough for a short one.
import type { Instruction } from "../ir/ir.ts";

/** The instruction that does that to an empty literal, before any other can see it. Its last argument is the number. */
export function sizingOf(creation: Instruction): Instruction | undefined {
  if (creation.op !== "newArray" || creation.args.length > 0) return undefined;
  const user = creation.block.instructions.find(({ args }) => args.includes(creation));
  const isSizing =
    user?.op === "setField" ? user.name === "length" : user?.op === "intrinsic" && user.name === "reserve";
  return isSizing && user?.args[0] === creation ? user : undefined;
}

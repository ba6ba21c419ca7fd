import type { Body, Instruction } from "./ir.ts";

const COMMON_KEYS = new Set(["op", "args", "site", "block", "index", "label", "text", "isSignless"]);

function describe(value: unknown): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  if ("name" in value && !("kind" in value)) return `${value.name}`;
  if (Array.isArray(value)) return `[${value.map(describe).join(" ")}]`;
  const parts = Object.entries(value).map(([key, part]) => (part === true ? key : part ? describe(part) : ""));
  return `(${parts.filter((part) => part !== "").join(" ")})`;
}

function dumpInstruction(instruction: Instruction): string {
  const details = Object.entries(instruction)
    .filter(([key, value]) => !COMMON_KEYS.has(key) && (value !== undefined || key === "value"))
    .map(([key, value]) => (typeof value === "boolean" && key !== "value" ? `${key}=${value}` : describe(value)));
  const args = instruction.args.map((arg) => `%${arg.index}`);
  return [`%${instruction.index} = ${instruction.op}`, ...details, ...args].join(" ");
}

/** The text of a body. `typeOf` annotates an instruction, or returns undefined to leave it out. */
export function dumpBody(body: Body, typeOf: (instruction: Instruction) => string | undefined): string {
  const lines: string[] = [];
  for (const block of body.blocks) {
    const shown = block.instructions.flatMap((instruction) => {
      const type = typeOf(instruction);
      return type === undefined ? [] : [`  ${dumpInstruction(instruction)} : ${type}`];
    });
    if (shown.length === 0) continue;
    const successors = block.successors.map(({ index }) => ` -> b${index}`).join("");
    lines.push(`b${block.index}:${successors}${block.handler ? ` (handler b${block.handler.index})` : ""}`, ...shown);
  }
  return lines.join("\n");
}

// Guesses how many instructions some code takes on a 32-bit RISC processor, where size matters most.
import type { CType, Expression, Node } from "./nodes.ts";
import type { RuntimeName } from "./runtime.ts";

export const wordsOf = (type: CType): number => (type === "value" || type === "i64" ? 2 : type === "void" ? 0 : 1);

/** The runtime's macros and inlined functions. Any other costs a call, unless it only reaches memory. */
// biome-ignore format: a table.
const IN_PLACE: Partial<Record<RuntimeName, number>> = {
  TS_BY_WORD: 0, TS_SITE: 0, TS_IS_CELL: 0, TS_IS_NULLISH: 0, ts_is_number: 0, ts_is_ref: 0, ts_unbox_ref: 0,
  ts_unbox_i32: 0, ts_box_ref: 0, ts_box_i32: 0, TS_TYPE_OF: 1, TS_LENGTH: 1, TS_FLAGS_OF: 1, TS_HAS_INDEX: 1,
  TS_TYPE_BETWEEN: 2, TS_IS_NULLISH_VALUE: 2, TS_NEW: 3, TS_COMPACT_NEW: 3, TS_ELEMENT: 3, TS_NEW_ARRAY: 4,
  TS_COMPACT_NEW_ARRAY: 4, TS_MAKE_ROOM: 6, TS_LIKELY: 0, ts_is_cell: 2,
};
const LOADS = new Set<RuntimeName>(["TS_FIELD", "TS_SLOT", "TS_OWN_ELEMENT"]);

const isLoad = (node: Node): boolean => node.kind === "call" && LOADS.has(node.subject);

/** An argument that has just been computed is in its register already. */
export function costOfCall(args: Expression[], result: CType): number {
  const isComputed = (arg: Expression): boolean => costOf([arg]) > 0;
  return args.reduce((sum, arg) => sum + (isComputed(arg) ? 0 : wordsOf(arg.type)), 1 + wordsOf(result) / 2);
}

function ownCostOf(node: Node): number {
  switch (node.kind) {
    case "call":
      return isLoad(node) ? wordsOf(node.type) : (IN_PLACE[node.subject] ?? costOfCall(node.parts, node.type));
    case "invoke":
    case "indirect":
    case "native":
      return costOfCall(node.parts, node.type);
    case "assign": {
      const [target, value] = node.parts;
      if (value.kind === "variable") return Number(target.kind !== "variable" && !isLoad(target));
      return Number(target.kind === "index") + (costOf([value]) > 0 ? 0 : wordsOf(value.type));
    }
    case "binary":
      return node.subject === "&&" || node.subject === "||"
        ? 2 * (node.parts.length - 1)
        : Number(node.type !== "bool");
    case "if":
      return node.parts[2].parts.length > 0 ? 3 : 2;
    case "conditional":
    case "case":
      return 3;
    case "global":
    case "goto":
      return 1;
    default:
      return 0;
  }
}

export function costOf(nodes: readonly Node[]): number {
  let cost = 0;
  for (const node of nodes) cost += ownCostOf(node) + costOf(node.parts);
  return cost;
}

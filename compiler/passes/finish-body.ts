import { indexBody, orderBlocks } from "../ir/graph.ts";
import type { Block, Body } from "../ir/ir.ts";
import { verifyBody } from "../ir/verify.ts";
import { markBoundedIndexes } from "./bounded-indexes.ts";
import { promoteLocals } from "./promote-locals.ts";
import { refineBranches } from "./refine-branches.ts";
import { markSignlessZeros } from "./zero-signs.ts";

/** Runs the passes that look at one freshly lowered function. */
export function finishBody(name: string, entry: Block): Body {
  const blocks = orderBlocks(entry);
  refineBranches(blocks);
  promoteLocals(blocks);
  const body = indexBody(blocks);
  markBoundedIndexes(body.instructions);
  markSignlessZeros(body);
  verifyBody(name, body);
  return body;
}

// Checks that imports run one way between folders. Each stack lists its layers from the top. A file may import from
// its own part and from the layers below, so parts that share a layer know nothing of each other.
import { dirname, join } from "node:path";

/** A part is a file or a folder. `*` makes each folder at that place a part, unless another entry names it. */
export const STACKS: Record<string, string[][]> = {
  "agent-src": [
    ["main.ts"],
    ["front-ends/*"],
    // The others write to the terminal through it.
    ["front-ends/terminal"],
    ["front-ends/prompt.ts"],
    ["features/all.ts"],
    // It reads the settings of the other features.
    ["features/configuration"],
    ["features/*"],
    ["loop"],
    ["tools"],
    ["search"],
    ["access"],
    ["sessions"],
    ["providers", "permissions"],
    ["net"],
    ["shell", "formats"],
    ["files"],
    ["config"],
    ["schema"],
    ["text"],
    ["errors.ts", "exit-status.ts", "version.ts"],
  ],
  compiler: [
    ["cli"],
    ["link"],
    ["thread"],
    ["compile.ts"],
    ["emit", "frontend"],
    ["patterns"],
    ["print"],
    ["low"],
    ["passes"],
    ["ir"],
    ["lib"],
    ["inputs.ts", "memoize.ts", "package-root.ts"],
  ],
};

/** The top-level folders that each may not import at all. */
const OUT_OF_REACH: Record<string, string[]> = { targets: ["compiler"] };

const RELATIVE_IMPORT = /^(?:import|export)\s(?:[^;"]*?\sfrom\s)?"(\.[^"]*)"/gm;

interface Standing {
  part: string;
  depth: number;
}

/** `path` starts below the stack's folder. */
function standingOf(path: string, layers: string[][]): Standing | undefined {
  const names = path.split("/");
  for (let length = names.length; length > 0; length--) {
    const part = names.slice(0, length).join("/");
    for (const entry of length < names.length ? [part, join(dirname(part), "*")] : [part]) {
      const depth = layers.findIndex((layer) => layer.includes(entry));
      if (depth >= 0) return { part, depth };
    }
  }
  return undefined;
}

/** A sentence for each import of a file that goes against its stack. `file` starts at the package's root. */
export function layerFaults(file: string, source: string): string[] {
  const root = file.split("/")[0];
  const layers = STACKS[root];
  const imported = [...source.matchAll(RELATIVE_IMPORT)].map(([, specifier]) => join(dirname(file), specifier));
  const barred = imported.filter((target) => OUT_OF_REACH[root]?.includes(target.split("/")[0]));
  if (layers === undefined) return barred.map((target) => `${file} imports ${target}, which is above ${root}.`);
  const own = standingOf(file.slice(root.length + 1), layers);
  if (own === undefined) return [`${file} is in no layer. Add its folder to scripts/layers.ts.`];
  return imported.flatMap((target) => {
    const other = target.startsWith(`${root}/`) ? standingOf(target.slice(root.length + 1), layers) : undefined;
    if (other === undefined || other.part === own.part || other.depth > own.depth) return [];
    return [`${file} imports ${target}, but ${other.part} is not below ${own.part} in scripts/layers.ts.`];
  });
}

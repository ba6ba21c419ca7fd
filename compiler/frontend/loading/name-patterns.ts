// The files that a partly computed name may stand for, as in import(`./commands/${name}.js`).
import { dirname, join } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../memoize.ts";
import { Kind, unwrap } from "../syntax.ts";
import { disk, entriesOf, isDeclarationPath } from "./host.ts";

/** More than this is a collection of data, such as locales, and would swamp the program. */
const MOST_CANDIDATES = 64;
/** Stands for a computed part, which matches within one segment of the path. */
const HOLE = "\0";
const MODULE_ENDING = /\.([cm]?[jt]s|json)$/;

function patternOf(expression: ts.Expression): string {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join(HOLE);
  const isSum = ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.PlusToken;
  return isSum ? patternOf(node.left) + patternOf(node.right) : HOLE;
}

/** The ways to write a module's name: as it is, without its extension, and with the `.js` that stands for `.ts`. */
function spellings(file: string): string[] {
  if (!MODULE_ENDING.test(file) || isDeclarationPath(file)) return [];
  return [file, file.replace(MODULE_ENDING, ""), file.replace(/ts$/, "js")];
}

function expand(folder: string, [segment, ...rest]: string[]): string[] {
  const { files, directories } = entriesOf(folder);
  const inner = directories.filter((name) => name !== "node_modules" && !name.startsWith("."));
  const hasIndex = (name: string): boolean => disk.fileExists(join(folder, name, "index.js"));
  const names = rest.length > 0 ? [...inner, ".", ".."] : [...files.flatMap(spellings), ...inner.filter(hasIndex)];
  const literals = segment.split(HOLE).map((text) => text.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`^${segment.startsWith(HOLE) ? "(?!\\.)" : ""}${literals.join(".*")}$`);
  const found = [...new Set(names)].filter((name) => pattern.test(name));
  return rest.length === 0
    ? found
    : found.flatMap((name) => expand(join(folder, name), rest).map((tail) => `${name}/${tail}`));
}

const known = new WeakMap<ts.Node, ts.StringLiteral[]>();

/** A literal for each name that a call's argument may be. None unless that starts as a relative path. */
export function candidatesOf(call: ts.CallExpression): ts.StringLiteral[] {
  return memoize(known, call, () => {
    const [argument] = call.arguments;
    const pattern = argument ? patternOf(argument) : "";
    const names = /^\.\.?\//.test(pattern) ? expand(dirname(call.getSourceFile().fileName), pattern.split("/")) : [];
    if (new Set(names.map((name) => name.replace(MODULE_ENDING, ""))).size > MOST_CANDIDATES) return [];
    return names.map((name) =>
      Object.assign(ts.setTextRange(ts.factory.createStringLiteral(name), argument), { parent: call }),
    );
  });
}

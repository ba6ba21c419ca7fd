// The errors that JavaScript reports before a file runs, such as a name that is declared twice. TypeScript's parser lets
// most of them through, and its checker knows no sloppy code. So Node's own parser reads each CommonJS file, after the
// syntax that Node 20 lacks has been replaced by older syntax of the same length.
import { compileFunction } from "node:vm";
import { ts } from "ts-morph";
import type { Diagnostics } from "../../ir/diagnostic.ts";
import { sourceOf } from "../sources.ts";
import { isUsing, Kind } from "../syntax.ts";

function olderPattern(literal: string): string {
  const names = literal.match(/\(\?<(?![=!])[^>]*>/g) ?? [];
  if (new Set(names).size < names.length && literal.includes("|")) return "/./";
  return literal.replace(/\(\?([ims]*)-?([ims]*):/g, (group, on, off) => (/^$|(.).*\1/.test(on + off) ? group : "(?:"));
}

function olderText(file: ts.SourceFile): string {
  const pieces: string[] = [];
  let copied = 0;
  const replace = (start: number, end: number, text: string): void => {
    pieces.push(file.text.slice(copied, start), text, file.text.slice(start + text.length, end).replace(/\S/g, " "));
    copied = end;
  };
  const visit = (node: ts.Node): void => {
    if (ts.isDecorator(node) || node.kind === Kind.AccessorKeyword) replace(node.getStart(), node.end, "");
    else if (ts.isRegularExpressionLiteral(node)) replace(node.getStart(), node.end, olderPattern(node.text));
    else {
      if (ts.isVariableDeclarationList(node) && isUsing(node) && isWellPlaced(node))
        replace(node.getStart(), node.declarations.pos, "const");
      ts.forEachChild(node, visit);
    }
  };
  visit(file);
  return pieces.join("") + file.text.slice(copied);
}

/** Whether a `using` obeys the rules that a `const` does not have. */
function isWellPlaced({ parent, declarations }: ts.VariableDeclarationList): boolean {
  const isInClause = ts.isVariableStatement(parent) && ts.isCaseBlock(parent.parent.parent ?? parent);
  return !ts.isForInStatement(parent) && !isInClause && declarations.every(({ name }) => ts.isIdentifier(name));
}

export function checkEarlyErrors(file: ts.SourceFile, diagnostics: Diagnostics): boolean {
  try {
    compileFunction(olderText(file));
    return true;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The stack starts with the line's number, the line, and marks under the fault.
    const [, line = "1", indent = "", marks = "^"] = /^.*:(\d+)\n.*\n(\s*)(\^+)/.exec(error.stack ?? "") ?? [];
    const start = Math.min((file.getLineStarts()[Number(line) - 1] ?? 0) + indent.length, file.text.length - 1);
    const site = { source: sourceOf(file), start, end: start + marks.length };
    diagnostics.report(site, "invalid", `${error.message}.`, "Node would not run this file either.");
    return false;
  }
}

// The errors that JavaScript reports before a file runs, such as a name that is declared twice. TypeScript's parser lets
// most of them through, and its checker knows no sloppy code. So Node's own parser reads each file, after the
// syntax that Node 20 lacks has been replaced by older syntax of the same length.
import { spawnSync } from "node:child_process";
import { compileFunction } from "node:vm";
import { ts } from "ts-morph";
import { type Diagnostics, INVALID_HINT } from "../../ir/diagnostic.ts";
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
    if (ts.isDecorator(node) || node.kind === Kind.AccessorKeyword || ts.isImportAttributes(node))
      replace(node.getStart(), node.end, "");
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

/** Only a process that was started with a flag can parse a module without running it. It prints the bad one's index. */
const FIND_BAD_MODULE = `console.log(JSON.parse(fs.readFileSync(0, "utf8")).findIndex((text) => {
  try { new vm.SourceTextModule(text); } catch { return true; }
}))`;

function runNode(args: string[], input: string): { stdout: string; stderr: string } {
  return spawnSync(process.execPath, args, { input, encoding: "utf8", env: {} });
}

type Complaint = [file: ts.SourceFile, text: string];

function complaintAboutModules(files: ts.SourceFile[]): Complaint | undefined {
  if (files.length === 0) return undefined;
  const texts = files.map(olderText);
  const { stdout } = runNode(["--experimental-vm-modules", "--eval", FIND_BAD_MODULE], JSON.stringify(texts));
  const bad = Number.parseInt(stdout, 10);
  return bad >= 0 ? [files[bad], runNode(["--input-type=module", "--check"], texts[bad]).stderr] : undefined;
}

function complaintAboutScripts(files: ts.SourceFile[]): Complaint | undefined {
  for (const file of files) {
    try {
      compileFunction(olderText(file));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return [file, error.stack ?? ""];
    }
  }
  return undefined;
}

function hasJsx(node: ts.Node): boolean {
  return ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node) || (ts.forEachChild(node, hasJsx) ?? false);
}

/** Reports the first error in the program's own JavaScript, and tells whether there was none. */
export function checkEarlyErrors(files: ts.SourceFile[], diagnostics: Diagnostics): boolean {
  const own = files.filter((file) => /\.[cm]?js$/.test(file.fileName) && !hasJsx(file));
  const complaint =
    complaintAboutScripts(own.filter((file) => !ts.isExternalModule(file))) ??
    complaintAboutModules(own.filter(ts.isExternalModule));
  if (!complaint) return true;
  const [file, text] = complaint;
  // Node gives the line's number, the line, marks under the fault, and the message.
  const [, line = "1", indent = "", marks = "^"] = /^.*:(\d+)\n.*\n(\s*)(\^+)/.exec(text) ?? [];
  const [, message = "Invalid syntax"] = /^SyntaxError: (.*)/m.exec(text) ?? [];
  const start = Math.min((file.getLineStarts()[Number(line) - 1] ?? 0) + indent.length, file.text.length - 1);
  const site = { source: sourceOf(file), start, end: start + marks.length };
  diagnostics.report(site, "invalid", `${message}.`, INVALID_HINT);
  return false;
}

// JSX becomes calls, by TypeScript's own rules and the project's settings. The file is checked before that, and what is
// compiled has no types.
import { SourceMap, type SourceMapping } from "node:module";
import { ts } from "ts-morph";
import type { Source } from "../../ir/ir.ts";

export function hasJsx(node: ts.Node): boolean {
  const isJsx = ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
  return isJsx || (ts.forEachChild(node, hasJsx) ?? false);
}

/** A project that leaves JSX to a bundler gets what bundlers do. */
function styleOf({ jsx, jsxFactory }: ts.CompilerOptions): ts.JsxEmit {
  if (jsx !== undefined && jsx !== ts.JsxEmit.Preserve && jsx !== ts.JsxEmit.ReactNative) return jsx;
  return jsxFactory === undefined ? ts.JsxEmit.ReactJSX : ts.JsxEmit.React;
}

/** The new text, and the way from a place in it to the place in the file. */
export function withoutJsx(
  { text, fileName }: ts.SourceFile,
  options: ts.CompilerOptions,
): { text: string; original(place: ReturnType<Source["locate"]>): ReturnType<Source["locate"]> } {
  const compilerOptions = { ...options, jsx: styleOf(options), sourceMap: true, inlineSourceMap: false };
  const { outputText, sourceMapText = "" } = ts.transpileModule(text, { fileName, compilerOptions });
  const map = new SourceMap(JSON.parse(sourceMapText));
  return {
    text: outputText,
    original({ line, column }) {
      const { originalLine = 0, originalColumn = 0 } = map.findEntry(line - 1, column - 1) as Partial<SourceMapping>;
      return { line: originalLine + 1, column: originalColumn + 1 };
    },
  };
}

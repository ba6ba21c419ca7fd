// C functions, declared in TypeScript with `declare function` in a file whose first comment names their header.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ts } from "ts-morph";
import type { Refusal } from "../ir/diagnostic.ts";
import type { Native, NativeType } from "../ir/ir.ts";
import { siteOf } from "./sources.ts";
import { tagOf, tagsIn } from "./syntax.ts";

const TYPES: Record<string, NativeType> = {
  int: "int",
  Length: "length",
  number: "double",
  boolean: "boolean",
  string: "string",
  "string | undefined": "optionalString",
  CString: "cstring",
  bigint: "bigint",
  "bigint | undefined": "optionalBigInt",
  Handle: "handle",
  "Handle | undefined": "optionalHandle",
  View: "view",
  Buffer: "view",
  object: "object",
  unknown: "value",
  Boxed: "value",
  void: "void",
  never: "never",
};

/** The compiler would not know the layout of an object that C made. */
const VIEW_USES = new Map<string | undefined, Native["viewUses"][number]>([
  ["Uint8Array", "bytes"],
  ["View", "memory"],
]);

const ARGUMENT_ONLY: NativeType[] = ["view", "array", "object"];

function nativeType(node: ts.TypeNode | undefined): NativeType | undefined {
  const text = node?.getText() ?? "";
  if (text.endsWith("[]")) return "array";
  return /^(Int|Uint|Float)\d+(Clamped)?Array$/.test(text)
    ? "view"
    : Object.hasOwn(TYPES, text)
      ? TYPES[text]
      : undefined;
}

/** Adds what is wrong with the declaration to `refusals`. */
export function declareNative(node: ts.FunctionDeclaration, refusals: Refusal[]): Native {
  const file = node.getSourceFile();
  const site = siteOf(node);
  const refuse = (at: ts.Node, message: string, hint: string): void => {
    refusals.push({ site: siteOf(at), problem: "native", message, hint });
  };
  const preamble = file.text.slice(0, file.statements[0].getStart());
  const tags = (name: string): string[] => tagsIn(preamble, name).map((text) => text.replace(/^"|"$/g, ""));
  const paths = (name: string): string[] =>
    tags(name).map((given) => {
      const path = resolve(dirname(file.fileName), given);
      if (!site.source.isLibrary && !existsSync(path))
        refuse(node, `The C file ${given} does not exist.`, "Give its path from this file's folder.");
      return site.source.isLibrary ? given : path;
    });
  const typeOf = (owner: ts.ParameterDeclaration | ts.FunctionDeclaration): NativeType => {
    const type = nativeType(owner.type);
    const isParameter = ts.isParameter(owner);
    const isMisplaced = isParameter
      ? type === "void" || type === "never" || owner.questionToken || owner.dotDotDotToken
      : type !== undefined && (ARGUMENT_ONLY.includes(type) || (type === "value" && !site.source.isLibrary));
    const isOwn = type === "bigint" || type === "optionalBigInt";
    if (type && !isMisplaced && (!isOwn || site.source.isLibrary)) return type;
    refuse(
      owner,
      "C cannot exchange this type here.",
      "Use number, boolean, int or CString from tsc2c:c or, for a parameter, a typed array.",
    );
    return "double";
  };
  const headers = paths("header");
  if (headers.length === 0) {
    refuse(
      node,
      "This function has no body and no C header.",
      'Start the file with /** @header "file.h" */, or give the function a body.',
    );
  }
  return {
    name: node.name?.text ?? "",
    site,
    parameters: node.parameters.map(typeOf),
    viewUses: node.parameters.map(({ type }) => (site.source.isLibrary && VIEW_USES.get(type?.getText())) || "numbers"),
    result: typeOf(node),
    isInline: tagOf(node, "inline") !== undefined,
    headers,
    sources: paths("source"),
    libraries: tags("library"),
  };
}

// What stack traces and debuggers call the user's functions.
import { ts } from "ts-morph";
import type { Title } from "../ir/ir.ts";
import { sourceOf } from "./sources.ts";
import { inferredName } from "./syntax.ts";

export const moduleTitle = (): Title => ({ name: "", isModule: true, makesError: false });

export function functionTitle(node: ts.FunctionLikeDeclaration): Title | undefined {
  if (sourceOf(node).isLibrary) return undefined;
  const name = inferredName(node);
  const member = ts.isPropertyDeclaration(node.parent) ? node.parent : node;
  const owner = ts.isClassLike(member.parent) && ts.isClassElement(member) ? inferredName(member.parent) : "";
  return { name: owner && name && !ts.isAccessor(node) ? `${owner}.${name}` : name, makesError: false };
}

export function constructorTitle(node: ts.ClassLikeDeclaration, makesError: boolean): Title | undefined {
  return sourceOf(node).isLibrary ? undefined : { name: `new ${inferredName(node) || "<anonymous>"}`, makesError };
}

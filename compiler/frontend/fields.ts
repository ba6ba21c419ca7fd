// The fields that a class declares.
import { ts } from "ts-morph";
import type { UseOfThis } from "../ir/ir.ts";
import { HIDDEN } from "../ir/names.ts";
import { PERMANENT, QUIET } from "../lib/constants.ts";
import type { Bindings } from "./bindings.ts";
import {
  callsSuperPlainly,
  constructorOf,
  instanceFields,
  isAutoAccessor,
  isDecorated,
  isField,
  isMethod,
  parameterProperties,
  roleOf,
} from "./class-syntax.ts";
import { usesOfFunction, usesOfValue } from "./construction-uses.ts";
import { sourceOf } from "./sources.ts";
import { isAmbient, isStatic, Kind, libraryTag, propertyName, unwrap } from "./syntax.ts";

/** Without `useDefineForClassFields`, a field is an assignment, and one without an initialiser is nothing. */
export function isDefined(field: ts.PropertyDeclaration, bindings: Bindings): boolean {
  const { isLibrary, path } = sourceOf(field);
  const followsProject = !isLibrary && /\.[cm]?tsx?$/.test(path) && !path.includes("/node_modules/");
  return !followsProject || bindings.definesFields || ts.isPrivateIdentifier(field.name) || isAutoAccessor(field);
}

/** `experimentalDecorators` is a setting of the project's, and says nothing about a package's JavaScript. */
export function hasStandardDecorators(node: ts.ClassLikeDeclaration, { options }: Bindings): boolean {
  return isDecorated(node) && !(options.experimentalDecorators && /\.[cm]?tsx?$/.test(sourceOf(node).path));
}

/** The library may put a constant on the prototype by writing it as a field. */
export const isOnPrototype = (field: ts.Node): boolean => libraryTag(field, "prototype") !== undefined;

/** An open class keeps each `#private` method, and each half of such an accessor, in a field of its instances. */
export function privateMethodName(method: ts.ClassElement): string {
  const name = propertyName(method.name as ts.PrivateIdentifier) as string;
  return roleOf(method) === "method" ? name : name.replace("@", ` ${roleOf(method)}@`);
}

export function privateMethods(node: ts.ClassLikeDeclaration): ts.ClassElement[] {
  return node.members.filter((member) => isMethod(member) && ts.isPrivateIdentifier(member.name) && !isStatic(member));
}

/** A field of the library's that has a place of its own, but is absent until it is assigned. */
const isOptional = (field: ts.PropertyDeclaration): boolean =>
  libraryTag(field, "optional") !== undefined || (isAmbient(field) && field.questionToken !== undefined);

/** The library promises to assign a `declare` field before it reads it, unless its type allows undefined. */
function kindOf(field: ts.PropertyDeclaration): "define" | "declare" | "reserve" {
  if (isOptional(field)) return "reserve";
  if (!isAmbient(field)) return field.initializer ? "define" : "declare";
  const parts = field.type && ts.isUnionTypeNode(field.type) ? field.type.types : [field.type];
  return parts.some((part) => part?.kind === Kind.UndefinedKeyword || part?.kind === Kind.UnknownKeyword)
    ? "declare"
    : "define";
}

/** What a class's own part of construction does with the instance. */
export function usesOfClass(node: ts.ClassLikeDeclaration, bindings: Bindings, internals?: Set<string>): UseOfThis[] {
  const { isLibrary } = sourceOf(node);
  const define = (name: string): UseOfThis => ({ kind: "define", name, attributes: 0 });
  const ofField = (field: ts.PropertyDeclaration): UseOfThis[] => {
    const name = bindings.keyOf(field.name);
    const { uses = [], holdsThis } = field.initializer ? usesOfValue(field.initializer, true) : {};
    if (name === undefined || isAutoAccessor(field)) return [{ kind: "escape" }];
    if (!isDefined(field, bindings)) return field.initializer ? [...uses, { kind: "assign", name, holdsThis }] : [];
    const isQuiet = isLibrary && libraryTag(field, "enumerable") === undefined;
    const attributes = (isQuiet ? QUIET : 0) | (libraryTag(field, "permanent") === undefined ? 0 : PERMANENT);
    return [...uses, { kind: kindOf(field), name, attributes, holdsThis }];
  };
  const promised = node.members
    .filter(ts.isPropertyDeclaration)
    .filter((field) => isLibrary && isAmbient(field) && !isStatic(field) && field.name.getText() !== "length");
  const fields = [...instanceFields(node), ...promised]
    .filter((field) => isOptional(field) || !isOnPrototype(field))
    .sort((a, b) => a.pos - b.pos);
  const declared = constructorOf(node);
  const uses: UseOfThis[] = [
    ...(callsSuperPlainly(node) && !declared?.parameters.some(usesThis) ? [] : [{ kind: "escape" } as const]),
    ...(hasStandardDecorators(node, bindings) ? [{ kind: "escape" } as const] : []),
    ...(internals ? [] : privateMethods(node).map(privateMethodName).map(define)),
    ...parameterProperties(node).map(({ name }) => define(name.text)),
    ...fields.flatMap(ofField),
    ...(declared ? usesOfFunction(declared) : []),
  ];
  const isInternal = (name: string): boolean => isLibrary && internals?.has(name) === true;
  return uses.map((use) => ("name" in use && isInternal(use.name) ? { ...use, name: HIDDEN + use.name } : use));
}

const usesThis = ({ initializer }: ts.ParameterDeclaration): boolean =>
  initializer !== undefined && usesOfValue(initializer, false).uses.length > 0;

/** Whether computing a value can run none of the program's code. */
function isInert(expression: ts.Expression, bindings: Bindings): boolean {
  const node = unwrap(expression);
  if (ts.isArrayLiteralExpression(node)) return node.elements.every((element) => isInert(element, bindings));
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.every(
      (part) =>
        ts.isPropertyAssignment(part) && !ts.isComputedPropertyName(part.name) && isInert(part.initializer, bindings),
    );
  }
  return ts.isFunctionLike(node) || ts.isRegularExpressionLiteral(node) || bindings.constant(node) !== undefined;
}

/** The first static fields, up to one whose initialiser could reach the class. */
export function earlyStaticFields(node: ts.ClassLikeDeclaration, bindings: Bindings): ts.PropertyDeclaration[] {
  const early: ts.PropertyDeclaration[] = [];
  for (const member of node.members) {
    if (ts.isClassStaticBlockDeclaration(member)) break;
    if (!isField(member) || !isStatic(member)) continue;
    const isPlain = isDefined(member, bindings) && !["name", "length"].includes(bindings.keyOf(member.name) ?? "name");
    if (!isPlain || (member.initializer && !isInert(member.initializer, bindings))) break;
    early.push(member);
  }
  return early;
}

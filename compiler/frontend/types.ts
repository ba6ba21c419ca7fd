// What TypeScript believes about the user's expressions. Lowering turns the beliefs into checks, never into facts.
import { ts } from "ts-morph";
import type { Expectation, Missing } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { isLibraryPath } from "./sources.ts";
import { isWrapper, Kind } from "./syntax.ts";
import { variablesOf } from "./variables.ts";

const { TypeFlags } = ts;
const NULLISH = TypeFlags.Undefined | TypeFlags.Null;
const MAX_EXPANDED_KEYS = 24;

const TESTING_OPERATORS = new Set([
  Kind.EqualsEqualsToken,
  Kind.ExclamationEqualsToken,
  Kind.EqualsEqualsEqualsToken,
  Kind.ExclamationEqualsEqualsToken,
]);
const ORDERING_OPERATORS = new Set([
  Kind.LessThanToken,
  Kind.LessThanEqualsToken,
  Kind.GreaterThanToken,
  Kind.GreaterThanEqualsToken,
]);
const DEFAULTING_OPERATORS = new Set([
  Kind.QuestionQuestionToken,
  Kind.QuestionQuestionEqualsToken,
  Kind.BarBarToken,
  Kind.BarBarEqualsToken,
  Kind.AmpersandAmpersandToken,
]);

const PRIMITIVE_CONSTRUCTORS: [ts.TypeFlags, string | undefined][] = [
  [TypeFlags.NumberLike, "Number"],
  [TypeFlags.StringLike, "String"],
  [TypeFlags.BooleanLike, "Boolean"],
  [TypeFlags.BigIntLike, "BigInt"],
  [TypeFlags.ESSymbolLike, "Symbol"],
  [NULLISH | TypeFlags.Void | TypeFlags.Never, undefined],
];

const partsOf = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type]);

function hasFlag(type: ts.Type, flag: ts.TypeFlags): boolean {
  return (type.flags & flag) !== 0 || (type.isIntersection() && type.types.some((part) => hasFlag(part, flag)));
}

const isNumberType = (type: ts.Type): boolean => partsOf(type).every((part) => hasFlag(part, TypeFlags.NumberLike));

/** Whether JavaScript's or Node's own declarations have a symbol. A browser's do not count. */
function isStandard(symbol: ts.Symbol | undefined): boolean {
  const isStandardFile = (node: ts.Node): boolean =>
    /\/lib\.es[^/]*$|\/@types\/node\//.test(node.getSourceFile().fileName);
  return symbol?.declarations?.some(isStandardFile) ?? false;
}

export class StaticTypes {
  private readonly checker: ts.TypeChecker;
  private readonly expectations = new Map<ts.Type, Expectation | null>();
  private readonly types = new Map<ts.Node, ts.Type>();

  constructor(checker: ts.TypeChecker) {
    this.checker = checker;
  }

  /** Undefined when any value would do. */
  expectation(node: ts.Node): Expectation | undefined {
    return this.isChunk(node) ? undefined : this.expectationOf(this.typeOf(node));
  }

  isNumber(node: ts.Node): boolean {
    return isNumberType(this.typeOf(node));
  }

  isString(node: ts.Node): boolean {
    return partsOf(this.typeOf(node)).every((part) => hasFlag(part, TypeFlags.StringLike));
  }

  /** What the place that receives an expression takes: anything, only numbers, or some other type. */
  destination(expression: ts.Expression): "anything" | "number" | "typed" {
    const type = this.checker.getContextualType(expression);
    const isInLiteral = ts.isArrayLiteralExpression(expression.parent) || ts.isObjectLiteralElement(expression.parent);
    if (type === undefined)
      return isInLiteral && this.isNumber(expression) && !this.isPrinted(expression) ? "number" : "typed";
    return this.expectationOf(type) === undefined ? "anything" : isNumberType(type) ? "number" : "typed";
  }

  returnsNumber(node: ts.SignatureDeclaration): boolean {
    return node.type !== undefined && isNumberType(this.checker.getTypeFromTypeNode(node.type));
  }

  /** What an absent element should do on its way into a variable. It may only throw if no use is ready for it. */
  missingFor(declaration: ts.VariableDeclaration | ts.BindingElement | ts.ParameterDeclaration): Missing {
    if (!ts.isIdentifier(declaration.name) || !this.isNumber(declaration.name)) return "undefined";
    const references = variablesOf(declaration).declaredBy(declaration)?.references ?? [];
    const isExported = (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export) !== 0;
    return isExported || references.length === 0 || references.some((node) => this.toleratesAbsence(node))
      ? "undefined"
      : "throw";
  }

  /** The keys that an expression can be, if they are a few string literals. */
  literalKeys(node: ts.Node): string[] {
    const type = this.typeOf(node);
    const parts = partsOf(this.checker.getBaseConstraintOfType(type) ?? type);
    const keys = parts.flatMap((part) => (part.isStringLiteral() ? [part.value] : []));
    return keys.length === parts.length && keys.length <= MAX_EXPANDED_KEYS ? keys : [];
  }

  /** Whether JavaScript or Node promises this member, so that our library's lack of it must be reported. */
  isBuiltinMember(access: ts.PropertyAccessExpression): boolean {
    const symbol = this.checker.getSymbolAtLocation(access.name);
    const file = symbol?.declarations?.[0]?.getSourceFile();
    if (!symbol || !file || symbol.flags & ts.SymbolFlags.Optional) return false;
    return file.isDeclarationFile && !isLibraryPath(file.fileName);
  }

  promisesGlobal(name: string): boolean {
    return isStandard(this.checker.resolveName(name, undefined, ts.SymbolFlags.Value, false));
  }

  /** Whether a global such as `Intl`, or else the Node module of a name, has a member. */
  promisesStatic(global: string, module: string, name: string): boolean {
    const { checker } = this;
    const owner =
      checker.resolveName(global, undefined, ts.SymbolFlags.Value, false) ??
      checker.getAmbientModules().find((each) => each.name === `"node:${module}"`);
    return owner !== undefined && isStandard(checker.getTypeOfSymbol(owner).getProperty(name));
  }

  promisesMember(className: string, name: string): boolean | undefined {
    const owner = this.checker.resolveName(className, undefined, ts.SymbolFlags.Type, false);
    if (owner === undefined) return undefined;
    const member = this.checker.getDeclaredTypeOfSymbol(owner).getProperty(name);
    return isStandard(member) && !((member as ts.Symbol).flags & ts.SymbolFlags.Optional);
  }

  /** What decorators are told of a type: one of the program's classes, the name of a global, or nothing for `void`. */
  constructorFor(node: ts.TypeNode): ts.ClassDeclaration | string | undefined {
    const meaningOf = (type: ts.Type): ts.ClassDeclaration | string | undefined => {
      const primitive = PRIMITIVE_CONSTRUCTORS.find(([flag]) => hasFlag(type, flag));
      if (primitive) return primitive[1];
      if (this.checker.isTupleType(type) || this.checker.isArrayType(type)) return "Array";
      if (type.getCallSignatures().length > 0) return "Function";
      const declaration = type.getSymbol()?.valueDeclaration;
      if (declaration && isStandard(type.getSymbol())) return type.symbol.name;
      return declaration && ts.isClassDeclaration(declaration) && !declaration.getSourceFile().isDeclarationFile
        ? declaration
        : "Object";
    };
    const meanings = new Set(partsOf(this.checker.getTypeFromTypeNode(node)).map(meaningOf));
    return meanings.size === 1 ? [...meanings][0] : "Object";
  }

  constantValue(member: ts.EnumMember): string | number | undefined {
    return this.checker.getConstantValue(member);
  }

  /** Node's types give the listener of a socket's data a Buffer, which is a string after `setEncoding`. */
  private isChunk(node: ts.Node): boolean {
    if (!ts.isIdentifier(node) || this.typeOf(node).symbol?.name !== "Buffer") return false;
    const declaration = this.checker.getSymbolAtLocation(node)?.valueDeclaration;
    return declaration !== undefined && ts.isParameter(declaration) && declaration.type === undefined;
  }

  /** Whether a value is part of a literal that goes where anything may. */
  private isPrinted(node: ts.Node): boolean {
    const { parent } = node;
    const isPart =
      ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent) || ts.isObjectLiteralElement(parent);
    return isPart ? this.isPrinted(parent) : this.destination(node as ts.Expression) === "anything";
  }

  private toleratesAbsence(node: ts.Node): boolean {
    const { parent } = node;
    if (isWrapper(parent)) return this.toleratesAbsence(parent);
    if (ts.isBinaryExpression(parent)) {
      const { kind } = parent.operatorToken;
      const other = parent.left === node ? parent.right : parent.left;
      if (DEFAULTING_OPERATORS.has(kind)) return true;
      // Parsers look ahead in this way, past the end too.
      if (ts.isNumericLiteral(other) && (TESTING_OPERATORS.has(kind) || ORDERING_OPERATORS.has(kind))) return true;
      return (TESTING_OPERATORS.has(kind) || kind === Kind.PlusToken) && !this.isNumber(other);
    }
    if (ts.isConditionalExpression(parent)) return parent.condition === node || this.toleratesAbsence(parent);
    if (ts.isPrefixUnaryExpression(parent)) return parent.operator === Kind.ExclamationToken;
    if (ts.isPropertyAccessExpression(parent)) return parent.questionDotToken !== undefined;
    if (ts.isPostfixUnaryExpression(parent) || ts.isElementAccessExpression(parent)) return false;
    if (ts.isVariableDeclaration(parent)) return false;
    return this.destination(node as ts.Expression) !== "number";
  }

  private typeOf(node: ts.Node): ts.Type {
    return memoize(this.types, node, () => this.typeOfArithmetic(node) ?? this.checker.getTypeAtLocation(node));
  }

  /** The checker would go over the whole of a long chain again for each of its operators. */
  private typeOfArithmetic(node: ts.Node): ts.Type | undefined {
    if (ts.isParenthesizedExpression(node)) return this.typeOf(node.expression);
    if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== Kind.PlusToken) return undefined;
    if (this.isString(node.left) || this.isString(node.right)) return this.checker.getStringType();
    return this.isNumber(node.left) && this.isNumber(node.right) ? this.checker.getNumberType() : undefined;
  }

  private expectationOf(type: ts.Type): Expectation | undefined {
    return memoize(this.expectations, type, () => this.describe(type)) ?? undefined;
  }

  /** By names alone, since a string is an `Iterable<T>` for some T although it is not assignable to one. */
  private hasMembersOf(primitive: ts.Type, type: ts.Type): boolean {
    if (hasFlag(type, TypeFlags.NonPrimitive) || type.getCallSignatures().length > 0 || type.getStringIndexType())
      return false;
    const names = new Set(
      this.checker
        .getAugmentedPropertiesOfType(this.checker.getApparentType(primitive))
        .map(({ escapedName }) => escapedName),
    );
    const required = type.getProperties().filter(({ flags }) => !(flags & ts.SymbolFlags.Optional));
    const hasAll = required.length > 0 && required.every(({ escapedName }) => names.has(escapedName));
    return hasAll || this.checker.isTypeAssignableTo(primitive, type);
  }

  private describe(type: ts.Type): Expectation | null {
    const { checker } = this;
    const sorts = { number: false, string: false, boolean: false, object: false };
    for (const part of partsOf(type)) {
      if (hasFlag(part, TypeFlags.NumberLike)) sorts.number = true;
      else if (hasFlag(part, TypeFlags.StringLike)) sorts.string = true;
      else if (hasFlag(part, TypeFlags.BooleanLike)) sorts.boolean = true;
      else if (part.flags & NULLISH) continue;
      else if (hasFlag(part, TypeFlags.Instantiable) || !hasFlag(part, TypeFlags.Object | TypeFlags.NonPrimitive))
        return null;
      else {
        sorts.object = true;
        sorts.string ||= this.hasMembersOf(checker.getStringType(), part);
        if (this.hasMembersOf(checker.getNumberType(), part)) return null;
      }
    }
    if (!Object.values(sorts).includes(true)) return null;
    return { ...sorts, excludesInherited: !partsOf(type).some((part) => this.admitsFunctions(part)) };
  }

  /** By names alone. `Object` has those of a function, and more. */
  private admitsFunctions(type: ts.Type): boolean {
    if (!hasFlag(type, TypeFlags.Object | TypeFlags.NonPrimitive)) return false;
    if (type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0) return true;
    const { checker } = this;
    const object = checker.resolveName("Object", undefined, ts.SymbolFlags.Value, false) as ts.Symbol;
    const names = new Set(
      checker.getAugmentedPropertiesOfType(checker.getTypeOfSymbol(object)).map(({ escapedName }) => escapedName),
    );
    const properties = type.getProperties();
    const required = properties.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional));
    if (required.length > 0) return required.every(({ escapedName }) => names.has(escapedName));
    return (
      !type.getStringIndexType() &&
      (properties.length === 0 || properties.some(({ escapedName }) => names.has(escapedName)))
    );
  }
}

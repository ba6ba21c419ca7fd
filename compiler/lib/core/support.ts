// Everything that the compiler's lowered code calls.

export { bigIntLiteral, shortBigIntLiteral } from "../bigint/conversions.ts";
export { BigIntMethods } from "../bigint/methods.ts";
export { ArrayMethods } from "../collections/array-methods.ts";
export {
  appendAll,
  appendHole,
  argumentList,
  filledArray,
  openPatternReader,
  sliceFrom,
  templateStrings,
} from "../collections/array-support.ts";
export { IndexedMethods } from "../collections/indexed.ts";

export { NumberMethods } from "../text/number-methods.ts";
export { deferredRegExpLiteral, rareRegExpLiteral, regExpLiteral } from "../text/regexp.ts";
export { StringMethods } from "../text/string-methods.ts";
export { appendOne, argumentsObject, readParameter, shareParameters, writeParameter } from "./arguments.ts";
export { AsyncCall, awaitMain } from "./async-call.ts";
export { openAsyncCursor } from "./async-cursor.ts";
export { AsyncGeneratorObject } from "./async-generator.ts";
export { wrongReceiver } from "./checks.ts";
export { addLoaderParts, adoptModule, CommonJsModule, maySeeLoader, noteRequired } from "./common-js.ts";
export { looseEquals, toDefaultPrimitive, toKey, toPrimitive } from "./conversions.ts";
export { openCursor, pointAt, widthOf } from "./cursor.ts";
export { Decoration, metadataFor } from "./decorators.ts";
export { Resources } from "./disposal.ts";
export { isGone, keysOf } from "./enumeration.ts";
export { assignedConstant, Error, notDestructurable, raise, undefinedName, uninitialized } from "./errors.ts";
export { AsyncFunction, AsyncGeneratorFunction, GeneratorFunction } from "./function-kinds.ts";
export { GeneratorObject } from "./generator.ts";
export { fileName, folderName, importMeta, locateProgram } from "./import-meta.ts";
export { decorateClass, decorateMember, metadataDecorator, parameterDecorator } from "./legacy-decorators.ts";
export { Accessor, accessorOf } from "./model/accessor.ts";
export {
  checkDerivedResult,
  defineMember,
  foreignPrivate,
  literalPrototype,
  missingAccessor,
  nameByKey,
  parentOfClass,
  prototypeToExtend,
  repeatedPrivate,
  repeatedSuper,
} from "./model/definitions.ts";
export { defineField, deleteQuietly, getFrom, setFrom, trySet } from "./model/general.ts";
export { copyEach } from "./model/keys.ts";
export { instanceTarget, Judge } from "./model/prototypes.ts";
export { StandIn } from "./model/stand-in.ts";
export { thisAsGiven, thisPrimitive, thisString, toObject } from "./model/wrappers.ts";
export { checkImportOptions, moduleNotFound, refuseEval, runModules, throwWithCode } from "./modules.ts";
export { BooleanMethods, emptyFunction, FunctionMethods, ObjectMethods } from "./object-methods.ts";
export { runProgram } from "./program.ts";
export { ArrayProxy, mayHaveRevoked, requireUnrevoked } from "./proxy.ts";
export { SymbolMethods } from "./symbol-methods.ts";
export { offersName, readScoped, removeScoped, writeScoped } from "./with.ts";

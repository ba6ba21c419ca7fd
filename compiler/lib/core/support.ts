// Everything that the compiler's lowered code calls.

export { appendAll, filledArray, sliceFrom, templateStrings } from "../collections/array-support.ts";
export { regExpLiteral } from "../text/regexp.ts";
export { AsyncCall, awaitMain } from "./async-call.ts";
export { openAsyncCursor } from "./async-cursor.ts";
export { AsyncGeneratorObject } from "./async-generator.ts";
export { looseEquals, toDefaultPrimitive, toPrimitive } from "./conversions.ts";
export { openCursor, stepString } from "./cursor.ts";
export { raise } from "./errors.ts";
export { GeneratorObject } from "./generator.ts";
export { keysOf } from "./object.ts";
export { runProgram } from "./program.ts";

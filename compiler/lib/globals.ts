/**
 * Each export is a global of the programs that tsc2c compiles.
 * @tag global
 * @extensible
 */

export * as BigInt from "./bigint/bigint.ts";
export { ArrayBuffer } from "./binary/array-buffer.ts";
export { DataView } from "./binary/data-view.ts";
export * from "./binary/element-types.ts";
export * as Array from "./collections/array.ts";
export { Map } from "./collections/map.ts";
export { Set } from "./collections/set.ts";
export { WeakMap, WeakSet } from "./collections/weak.ts";
export { FinalizationRegistry, WeakRef } from "./collections/weak-references.ts";
export * as console from "./console/console.ts";
export * as Boolean from "./core/boolean.ts";
export { AsyncDisposableStack, DisposableStack } from "./core/disposable-stacks.ts";
export { SuppressedError } from "./core/disposal.ts";
export {
  AggregateError,
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
} from "./core/errors.ts";
export * as Iterator from "./core/iterator.ts";
export { queueMicrotask } from "./core/microtasks.ts";
export * as Object from "./core/object.ts";
export { FunctionMethods as Function } from "./core/object-methods.ts";
export { Promise } from "./core/promise.ts";
export { Proxy } from "./core/proxy.ts";
export * as Reflect from "./core/reflect.ts";
export { structuredClone } from "./core/structured-clone.ts";
export * as Symbol from "./core/symbol.ts";
export { Date } from "./date/date.ts";
export { AbortController, AbortSignal, DOMException } from "./events/abort.ts";
export * as performance from "./events/performance.ts";
export { CustomEvent, Event, EventTarget } from "./events/target.ts";
export * as global from "./globals.ts";
export * as globalThis from "./globals.ts";
export * as JSON from "./json/json.ts";
export * as Math from "./math/math.ts";
export { Blob, File } from "./net/http/blob.ts";
export { fetch } from "./net/http/fetch.ts";
export { FormData } from "./net/http/form-data.ts";
export { Headers } from "./net/http/headers.ts";
export { Request } from "./net/http/request.ts";
export { Response } from "./net/http/response.ts";
export { Buffer } from "./node/buffer.ts";
export * as crypto from "./node/crypto/web.ts";
export { CryptoKey } from "./node/crypto/web-key.ts";
export * as process from "./node/process.ts";
export * from "./node/stream/web.ts";
export { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./node/timers.ts";
export * as Temporal from "./temporal/temporal.ts";
export { TextDecoder, TextEncoder } from "./text/encoding.ts";
export { escape, unescape } from "./text/escape.ts";
export * as Intl from "./text/intl.ts";
export * as Number from "./text/number.ts";
export { parseFloat, parseInt } from "./text/number.ts";
export { isFinite, isNaN } from "./text/number-globals.ts";
export { RegExp } from "./text/regexp.ts";
export * as String from "./text/string.ts";
export { atob, btoa, decodeURI, decodeURIComponent, encodeURI, encodeURIComponent } from "./text/uri.ts";
export { URLSearchParams } from "./url/search-params.ts";
export { URL } from "./url/url.ts";

const notANumber = NaN;
const infinite = Infinity;
const nothing = undefined;

export { infinite as Infinity, notANumber as NaN, nothing as undefined };

/** @name realpathSync */

export { nativeRealpathSync as native, realpathSync as $call } from "./names.ts";

/** @name inspect */

import { defaultOptions, type InspectOptions } from "../../console/layout.ts";

export { inspect as $call } from "../../console/inspect.ts";
export { colors } from "./styles.ts";
export { defaultOptions as get$defaultOptions };

export const custom: symbol = Symbol.for("nodejs.util.inspect.custom");

/** Frozen, since the colour of each kind of value is compiled in. */
export const styles = Object.freeze({
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
});

export function set$defaultOptions(options: InspectOptions): void {
  Object.assign(defaultOptions(), options);
}

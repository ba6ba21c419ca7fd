// Adding a terminal's styles to text, and taking its control sequences out.

import { allowsColors, hasColors, STDOUT } from "../../console/colors.ts";
import { environment } from "../../system/environment.ts";
import { ArgumentError } from "../../system/errors.ts";
import { wrongType } from "./arguments.ts";

type Codes = [open: number, close: number];

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

const ALIASES: Record<string, string | undefined> = {
  grey: "gray",
  blackBright: "gray",
  bgGrey: "bgGray",
  bgBlackBright: "bgGray",
  faint: "dim",
  crossedout: "strikethrough",
  strikeThrough: "strikethrough",
  crossedOut: "strikethrough",
  conceal: "hidden",
  swapColors: "inverse",
  swapcolors: "inverse",
  doubleUnderline: "doubleunderline",
};

function listColors(): Record<string, Codes | undefined> {
  const table: Record<string, Codes | undefined> = Object.create(null);
  const background = (hue: string): string => `bg${String.fromCharCode(hue.charCodeAt(0) - 32)}${hue.slice(1)}`;
  const addHues = (first: number, close: number, nameOf: (hue: string) => string): void => {
    for (let index = 0; index < HUES.length; index++) table[nameOf(HUES[index])] = [first + index, close];
  };
  table.reset = [0, 0];
  table.bold = [1, 22];
  table.dim = [2, 22];
  table.italic = [3, 23];
  table.underline = [4, 24];
  table.blink = [5, 25];
  table.inverse = [7, 27];
  table.hidden = [8, 28];
  table.strikethrough = [9, 29];
  table.doubleunderline = [21, 24];
  addHues(30, 39, (hue) => hue);
  addHues(40, 49, background);
  table.framed = [51, 54];
  table.overlined = [53, 55];
  addHues(90, 39, (hue) => (hue === "black" ? "gray" : `${hue}Bright`));
  addHues(100, 49, (hue) => (hue === "black" ? "bgGray" : `${background(hue)}Bright`));
  return table;
}

const named = listColors();

function withAliases(): Record<string, Codes | undefined> {
  for (const [alias, name = ""] of Object.entries(ALIASES))
    Object.defineProperty(named, alias, { value: named[name], writable: true, configurable: true });
  return named;
}

/** `inspect.colors`. A program may add to it. */
export const colors = withAliases();

function codesOf(format: string): Codes {
  const alias = ALIASES[format];
  const codes = named[typeof alias === "string" ? alias : format];
  if (codes !== undefined) return codes;
  const message = `The argument 'format' must be one of: '${Object.keys(named).join("', '")}'. Received '${format}'`;
  throw new ArgumentError("ERR_INVALID_ARG_VALUE", message);
}

interface StyleOptions {
  validateStream?: boolean;
  stream?: { isTTY?: boolean };
}

function takesColors(options: StyleOptions | undefined): boolean {
  if (options?.validateStream === false) return true;
  if (options?.stream === undefined) return hasColors(STDOUT);
  return (!!options.stream.isTTY || environment.FORCE_COLOR !== undefined) && allowsColors(environment);
}

/** A list of formats is also left out where the stream has no colours, as from Node 22 on. */
export function styleText(format: string | string[], text: string, options?: StyleOptions): string {
  if (typeof text !== "string") throw wrongType("text", "of type string", text);
  let styled = text;
  for (const name of typeof format === "string" ? [format] : format.toReversed()) {
    const codes = name === "none" ? undefined : codesOf(name);
    if (codes !== undefined) styled = `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m`;
  }
  return takesColors(options) ? styled : text;
}

/** After its introducer, a sequence is a string that has a terminator, or else numbers and a final character. */
const CONTROL_SEQUENCE =
  /[\x1b\x9b][[\]()#;?]*(?:[-\w/#&.:=?%@~;]*(?:\x07|\x1b\\|\x9c)|(?:\d{1,4}(?:;\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~])/g;

export function stripVTControlCharacters(text: string): string {
  if (typeof text !== "string") throw wrongType("str", "of type string", text);
  return text.replace(CONTROL_SEQUENCE, "");
}

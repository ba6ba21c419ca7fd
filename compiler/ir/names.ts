// The names of properties whose keys are not strings. Each begins with a noncharacter.

/** Begins the names that no key can reach: the compiler's own, the library's internal ones and `#private` ones. */
export const HIDDEN = "\u{10ffff}";
const SYMBOL = "\u{10fffe}";

export const isHiddenName = (name: string): boolean => name.startsWith(HIDDEN);
export const isPrivateName = (name: string): boolean => name.startsWith(`${HIDDEN}#`);
export const isSymbolName = (name: string): boolean => name.startsWith(SYMBOL);

/** Whether a name is listed before the others, in numeric order. */
export const isIndexName = (name: string): boolean => /^(0|[1-9]\d{0,9})$/.test(name) && Number(name) < 2 ** 32 - 1;

/** Whether a name is how a number prints, or is "-0". */
export const isNumericName = (name: string): boolean => name === "-0" || String(Number(name)) === name;

/** A slot is something that any object may have, and that the library reaches with `getSlot` and `setSlot`. */
export const slotName = (name: string): string => `${HIDDEN}slot ${name}`;

export const PROTOTYPE = slotName("prototype");
export const NEW_TARGET = slotName("newTarget");
export const SORT = slotName("sort");
export const TEXT = slotName("text");

/** `identity` tells apart symbols that have the same description. */
export function symbolName(description: string | undefined, identity = ""): string {
  return `${SYMBOL}${identity}${description === undefined ? "" : SYMBOL + description}`;
}

export const wellKnownSymbol = (name: string): string => symbolName(`Symbol.${name}`);

export function descriptionOf(symbol: string): string | undefined {
  const start = symbol.indexOf(SYMBOL, SYMBOL.length);
  return start < 0 ? undefined : symbol.slice(start + SYMBOL.length);
}

/** A name as a message or a comment shows it. */
export function displayName(name: string): string {
  if (isSymbolName(name)) return `Symbol(${descriptionOf(name) ?? ""})`;
  return isHiddenName(name) ? name.slice(HIDDEN.length).replace(/@[\d.]+$/, "") : name;
}

// What the characters from a terminal mean as keys.

export interface Key {
  sequence?: string;
  name?: string;
  ctrl?: boolean;
  meta?: boolean;
  shift?: boolean;
  code?: string;
}

export const ESCAPE = "\x1b";

/** A function key: its introducer, a number, modifiers and a final character. The Linux console doubles the bracket. */
const FUNCTION_KEY = /^(O|\[\[?)(\d{0,3}?)(?:;(\d))?([^\d;[])/;
const UNFINISHED = /^(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;

const LETTERS = "ABCDEFHPQRSZ";
const BY_LETTER = "up down right left clear end home f1 f2 f3 f4 tab".split(" ");
const BY_NUMBER = " home insert delete end pageup pagedown home end   f1 f2 f3 f4 f5  f6 f7 f8 f9 f10  f11 f12".split(
  " ",
);
const CONTROLS = "\r\n\t\b\x7f\x1b ";
const BY_CONTROL = "return enter tab backspace backspace escape space".split(" ");

function functionKeyName(introducer: string, number: string, final: string): string | undefined {
  if (number === "200" || number === "201") return number === "200" ? "paste-start" : "paste-end";
  if ("~^$".includes(final)) return BY_NUMBER[+number] || undefined;
  if (introducer === "[[") return "ABCDE".includes(final) ? `f${"ABCDE".indexOf(final) + 1}` : undefined;
  // rxvt writes an arrow with a modifier in lower case.
  return BY_LETTER["abcde".includes(final) ? "abcde".indexOf(final) : LETTERS.indexOf(final)];
}

function functionKey(sequence: string, [, introducer, digits, given, final]: RegExpExecArray): Key {
  const isNumbered = "~^$".includes(final);
  const modifiers = Number(given ?? (isNumbered ? 1 : digits || 1)) - 1;
  const isLowerArrow = "abcde".includes(final);
  return {
    sequence,
    name: functionKeyName(introducer, digits, final) ?? "undefined",
    ctrl: (modifiers & 4) !== 0 || final === "^" || (isLowerArrow && introducer === "O"),
    meta: (modifiers & 10) !== 0,
    shift: (modifiers & 1) !== 0 || final === "$" || final === "Z" || (isLowerArrow && introducer === "["),
    code: introducer + (isNumbered ? digits : "") + final,
  };
}

function plainKey(sequence: string, character: string, meta: boolean): Key {
  const unit = character.charCodeAt(0);
  const control = CONTROLS.indexOf(character);
  const ctrl = control < 0 && unit <= 26;
  const shift = unit >= 65 && unit <= 90;
  const isNamed = ctrl || shift || (unit >= 97 && unit <= 122) || (unit >= 48 && unit <= 57);
  const name = control >= 0 ? BY_CONTROL[control] : isNamed ? String.fromCharCode(unit | (ctrl ? 96 : 32)) : undefined;
  return { sequence, name, ctrl, meta, shift };
}

/** The key that a text starts with. Undefined if more of it may be on the way, unless `isComplete`. */
export function firstKey(text: string, isComplete: boolean): (Key & { sequence: string }) | undefined {
  const escapes = !text.startsWith(ESCAPE) ? 0 : text.startsWith(ESCAPE, 1) ? 2 : 1;
  const rest = text.slice(escapes, escapes + 8);
  if (escapes > 0 && !isComplete && UNFINISHED.test(rest)) return undefined;
  const match = escapes > 0 ? FUNCTION_KEY.exec(rest) : null;
  const character = rest === "" ? "" : String.fromCodePoint(rest.codePointAt(0) ?? 0);
  const sequence = text.slice(0, escapes + (match === null ? character : match[0]).length);
  const key = match === null ? plainKey(sequence, character || ESCAPE, escapes > 0) : functionKey(sequence, match);
  return key as Key & { sequence: string };
}

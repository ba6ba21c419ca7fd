import { ArgumentError } from "../../system/errors.ts";
import { argv } from "../process.ts";

type Value = string | boolean;

interface Option {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  default?: Value | Value[];
}

interface Config {
  args?: readonly string[];
  options?: Record<string, Option>;
  strict?: boolean;
  allowPositionals?: boolean;
  allowNegative?: boolean;
  tokens?: boolean;
}

interface OptionToken {
  kind: "option";
  name: string;
  rawName: string;
  index: number;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

type Token =
  OptionToken | { kind: "positional"; index: number; value: string } | { kind: "option-terminator"; index: number };
type Options = Map<string, Option>;
type Values = Record<string, Value | Value[] | undefined>;

function looksLikeOption(word: string): boolean {
  return word.length > 1 && word.startsWith("-");
}

function tokenize(args: readonly string[], options: Options): Token[] {
  const tokens: Token[] = [];
  let index = 0;
  const add = (name: string, rawName: string, inline: string | undefined): void => {
    const at = index;
    const takesNext = inline === undefined && options.get(name)?.type === "string" && index + 1 < args.length;
    const value = takesNext ? args[++index] : inline;
    tokens.push({
      kind: "option",
      name,
      rawName,
      index: at,
      value,
      inlineValue: value === undefined ? undefined : !takesNext,
    });
  };
  const addShortGroup = (word: string): void => {
    for (let i = 1; i < word.length; i++) {
      const letter = word.charAt(i);
      const name = [...options.keys()].find((key) => options.get(key)?.short === letter) ?? letter;
      const takesRest = options.get(name)?.type === "string" && i + 1 < word.length;
      add(name, `-${letter}`, takesRest ? word.slice(i + 1) : undefined);
      if (takesRest) return;
    }
  };
  for (let isTerminated = false; index < args.length; index++) {
    const word = args[index];
    const equals = word.indexOf("=", 3);
    if (isTerminated || !looksLikeOption(word)) tokens.push({ kind: "positional", index, value: word });
    else if (word === "--") {
      isTerminated = true;
      tokens.push({ kind: "option-terminator", index });
    } else if (!word.startsWith("--")) addShortGroup(word);
    else if (equals < 0) add(word.slice(2), word, undefined);
    else add(word.slice(2, equals), word.slice(0, equals), word.slice(equals + 1));
  }
  return tokens;
}

function checkUse(
  { name, rawName, value, inlineValue }: OptionToken,
  option: Option | undefined,
  allowsPositionals: boolean,
): void {
  if (option === undefined) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw new ArgumentError(
      "ERR_PARSE_ARGS_UNKNOWN_OPTION",
      `Unknown option '${rawName}'${allowsPositionals ? advice : ""}`,
    );
  }
  const names = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  const invalid = (message: string): Error => new ArgumentError("ERR_PARSE_ARGS_INVALID_OPTION_VALUE", message);
  if (option.type === "string" && value === undefined) throw invalid(`Option '${names} <value>' argument missing`);
  if (option.type === "boolean" && value !== undefined) throw invalid(`Option '${names}' does not take an argument`);
  if (value === undefined || inlineValue || !looksLikeOption(value)) return;
  const example = rawName.startsWith("--") ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  throw invalid(
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function store(values: Values, name: string, value: Value, isMultiple: boolean | undefined): void {
  if (name === "__proto__") return;
  const earlier = values[name];
  if (!isMultiple) values[name] = value;
  else if (Array.isArray(earlier)) earlier.push(value);
  else values[name] = [value];
}

export function parseArgs(config: Config = {}): { values: Values; positionals: string[]; tokens?: Token[] } {
  const { strict = true, allowPositionals = !strict } = config;
  const options: Options = new Map(Object.entries(config.options ?? {}));
  const tokens = tokenize(config.args ?? argv.slice(2), options);
  const values: Values = Object.create(null);
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === "option") {
      const isNegated = config.allowNegative && token.name.startsWith("no-") && token.value === undefined;
      if (isNegated && (!strict || options.get(token.name.slice(3))?.type === "boolean"))
        token.name = token.name.slice(3);
      const option = options.get(token.name);
      if (strict) checkUse(token, option, allowPositionals);
      store(values, token.name, token.value ?? !isNegated, option?.multiple);
    } else if (token.kind === "positional") {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw new ArgumentError("ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL", message);
      positionals.push(token.value);
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}

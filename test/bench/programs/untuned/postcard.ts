// String scanning and building, non-ASCII included: transliterate names, code them by sound and print labels.

const GIVEN = ["José", "anna-lena", "Пётр", "MARY", "Søren", "Ирина", "li", "François"];
const STEMS = ["mül", "o'bri", "кузне", "van der ber", "SCHMI", "garcí", "now", "strau"];
const ENDINGS = ["ler", "en", "цов", "g", "DT", "a", "ak", "ß"];
const STREETS = ["High Street", "Mill Road", "Park Avenue", "North Station Road"];
const SOUND_GROUPS = ["bfpv", "cgjkqsxz", "dt", "l", "mn", "r"];
const ROUNDS = 20000;

const LATIN: Record<string, string> = {
  é: "e",
  í: "i",
  ø: "o",
  ü: "ue",
  ç: "c",
  ß: "ss",
  п: "p",
  ё: "yo",
  т: "t",
  р: "r",
  и: "i",
  н: "n",
  а: "a",
  к: "k",
  у: "u",
  з: "z",
  е: "e",
  ц: "ts",
  о: "o",
  в: "v",
};

let seed = 271828;
function index(length: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % length;
}

function oneOf(options: readonly string[]): string {
  return options[index(options.length)];
}

function transliterate(text: string): string {
  let plain = "";
  for (const letter of text.toLowerCase()) plain += letter.charCodeAt(0) < 128 ? letter : (LATIN[letter] ?? "?");
  return plain;
}

function titleCase(text: string): string {
  return text
    .split("")
    .map((letter, i) => (i === 0 || " -'".includes(text[i - 1]) ? letter.toUpperCase() : letter))
    .join("");
}

function soundex(name: string): string {
  let code = name[0].toUpperCase();
  let last = -1;
  for (let i = 0; i < name.length && code.length < 4; i++) {
    const letter = name[i];
    const group = SOUND_GROUPS.findIndex((letters) => letters.includes(letter));
    if (i > 0 && group >= 0 && group !== last) code += group + 1;
    if (letter !== "h" && letter !== "w") last = group;
  }
  return code.padEnd(4, "0");
}

function checkLetter(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum += text.charCodeAt(i) * (i % 2 === 0 ? 3 : 1);
  return String.fromCharCode(65 + (sum % 26));
}

function label(record: string): string {
  const comma = record.indexOf(",");
  const divider = record.lastIndexOf(";");
  const family = transliterate(record.slice(0, comma).trim());
  const given = transliterate(record.slice(comma + 1, divider).trim());
  const street = record
    .slice(divider + 1)
    .trimStart()
    .replace("Street", "St")
    .replace("Road", "Rd");
  const lines = [titleCase(`${given} ${family}`), street.toUpperCase(), `${soundex(family)}/${checkLetter(street)}`];
  const width = Math.max(...lines.map((line) => line.length));
  const border = `+${"-".repeat(width + 2)}+`;
  return [border, ...lines.map((line) => `| ${line.padEnd(width)} |`), border].join("\n");
}

function main(): void {
  let units = 0;
  let checksum = 5381;
  for (let i = 0; i < ROUNDS; i++) {
    const text = label(` ${oneOf(STEMS)}${oneOf(ENDINGS)} , ${oneOf(GIVEN)}; ${1 + index(240)} ${oneOf(STREETS)}`);
    units += text.length;
    for (let at = 0; at < text.length; at++) checksum = Math.imul(checksum, 33) ^ text.charCodeAt(at);
  }
  console.log(`code units ${units}`);
  console.log(`checksum ${checksum}`);
}

main();

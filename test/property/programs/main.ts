// Prints a line for each of many random cases: main.ts SUBJECT SEED COUNT.
import { dateCase } from "./dates.ts";
import { inspectCase, jsonCase } from "./json.ts";
import { numberCase } from "./numbers.ts";
import { Random } from "./random.ts";
import { regExpCase, regExpSyntaxCase } from "./regexp.ts";
import { decoderCase, unicodeCase } from "./text.ts";
import { urlCase } from "./urls.ts";

const subjects: Record<string, (random: Random) => string> = {
  dates: dateCase,
  decoder: decoderCase,
  inspect: inspectCase,
  json: jsonCase,
  numbers: numberCase,
  regexp: regExpCase,
  "regexp-syntax": regExpSyntaxCase,
  unicode: unicodeCase,
  urls: urlCase,
};

const [subject, seed, count] = process.argv.slice(2);
const random = new Random(Number(seed));
for (let index = 0; index < Number(count); index++) console.log(subjects[subject](random));

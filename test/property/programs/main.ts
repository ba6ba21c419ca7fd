// Prints a line for each of many random cases: main.ts SUBJECT SEED COUNT.
import { bigIntCase, longBigIntCase } from "./bigints.ts";
import { dateCase, dateTextCase, zoneCase } from "./dates.ts";
import { inspectCase, inspectOptionsCase, jsonCase, widthCase } from "./json.ts";
import { collationCase } from "./locales.ts";
import { numberCase } from "./numbers.ts";
import { Random } from "./random.ts";
import { regExpCase, regExpSyntaxCase } from "./regexp.ts";
import { decoderCase, unicodeCase } from "./text.ts";
import { specialUrlCase, urlCase } from "./urls.ts";

const subjects: Record<string, (random: Random) => string> = {
  bigints: bigIntCase,
  "long-bigints": longBigIntCase,
  collation: collationCase,
  dates: dateCase,
  "date-texts": dateTextCase,
  decoder: decoderCase,
  inspect: inspectCase,
  "inspect-options": inspectOptionsCase,
  json: jsonCase,
  numbers: numberCase,
  regexp: regExpCase,
  "regexp-syntax": regExpSyntaxCase,
  unicode: unicodeCase,
  urls: urlCase,
  "special-urls": specialUrlCase,
  widths: widthCase,
  zones: zoneCase,
};

const [subject, seed, count] = process.argv.slice(2);
const random = new Random(Number(seed));
for (let index = 0; index < Number(count); index++) console.log(subjects[subject](random));

// The names that Node gives the time zones of this system, in the form that compiler/lib/date/zone-names.ts reads.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { zoneKey } from "../../compiler/lib/text/tables/kinds.ts";

const FOLDER = "/usr/share/zoneinfo";
const FORTNIGHT = 14 * 86400000;

/** The standard name, then the one for summer if the zone has had summer time since 1970. */
function namesOf(id: string): string[] {
  process.env.TZ = id;
  const nameOf = (date: Date): string => date.toString().replace(/^.*?\((.*?)( Time)?\)$/, "$1");
  let names = [nameOf(new Date(0))];
  for (let time = FORTNIGHT; time < 2 ** 31 * 1000; time += FORTNIGHT) {
    const pair = [new Date(time - FORTNIGHT), new Date(time)];
    const gain = pair[0].getTimezoneOffset() - pair[1].getTimezoneOffset();
    if (gain !== 0 && nameOf(pair[0]) !== nameOf(pair[1])) names = (gain > 0 ? pair : pair.reverse()).map(nameOf);
  }
  return names;
}

function heading([standard, summer]: string[]): string {
  const stem = standard.replace(/ Standard$/, "");
  if (stem === standard) return `${standard}|${summer ?? ""}`;
  if (summer === `${stem} Summer`) return `${stem}>`;
  return summer === undefined || summer === `${stem} Daylight` ? `${stem}<` : `${standard}|${summer}`;
}

function zoneIds(): string[] {
  const ids = readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .filter((id) => /^[A-Z]/.test(id) && statSync(join(FOLDER, id)).isFile())
    .sort();
  if (new Set(ids.map(zoneKey)).size < ids.length) throw new Error("Two zones have one key. Change zoneKey's factor.");
  return ids;
}

/** The ids that Node takes for one zone, in the form that compiler/lib/temporal/time-zone.ts reads. */
export function zoneAliases(): string[] {
  const groups = new Map<string, string[]>();
  for (const id of zoneIds().filter((each) => each !== "Factory")) {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: id }).resolvedOptions();
    groups.set(timeZone, [...(groups.get(timeZone) ?? []), `${zoneKey(id)}.`]);
  }
  return [...groups.values()].flatMap((keys) => (keys.length > 1 ? [...keys, ";"] : []));
}

export function zoneNames(): string[] {
  const zones = zoneIds().map((id) => ({ id, names: namesOf(id) }));
  const keys = new Map<string, string>();
  for (const { id, names } of zones) {
    if (names.length === 1 && names[0].startsWith("GMT")) continue;
    const fuller = names.length === 1 && zones.find((other) => other.names.length > 1 && other.names[0] === names[0]);
    const title = heading(fuller ? fuller.names : names).replace(
      /[^ -~]/g,
      (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`,
    );
    keys.set(title, (keys.get(title) ?? "") + zoneKey(id));
  }
  return [...keys].flatMap(([title, list]) => [`${title}=`, ...(list.match(/.../g) as string[]), ";"]);
}

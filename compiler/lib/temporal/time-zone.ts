// Time zones: finding one by its id, and going between exact times and its clock.

import { DAY as DAY_MILLISECONDS } from "../date/calendar.ts";
import { localZone, ZONE_FOLDER, Zone } from "../date/zone.ts";
import { lowerAscii } from "../system/bytes.ts";
import { ts_directory_next, ts_directory_open } from "../system/native/files.ts";
import { zoneKey } from "../text/tables/kinds.ts";
import { ZONE_ALIASES } from "../text/tables/zone-aliases.ts";
import { offsetText, roundedOffset } from "./format.ts";
import { checkedEpoch, MAX_DAY, millisecondsOf, outOfRange, wallOf } from "./iso-calendar.ts";
import { isZoneId, parseOffset, type Reading } from "./parse.ts";
import { DAY_LENGTH, lengthOf, MILLISECOND } from "./units.ts";

/** What a program asks for where a clock's reading names no exact time, two of them, or one with another offset. */
export interface Preferences {
  disambiguation: string;
  offset: string;
}

export class TimeZone {
  readonly id: string;
  /** Undefined for a zone whose offset is fixed. */
  private readonly file: Zone | undefined;
  private readonly fixedOffset: bigint;

  constructor(id: string, file: Zone | undefined, fixedOffset: bigint) {
    this.id = id;
    this.file = file;
    this.fixedOffset = fixedOffset;
  }

  offsetAt(epoch: bigint): bigint {
    if (this.file === undefined) return this.fixedOffset;
    return lengthOf(this.file.periodAt(millisecondsOf(epoch)).offset, MILLISECOND);
  }

  wallAt(epoch: bigint): bigint {
    return epoch + this.offsetAt(epoch);
  }

  /** The nearest change of offset after an exact time, or before it if the sign is -1. */
  changeFrom(epoch: bigint, sign: number): bigint | undefined {
    const time = this.file?.changeFrom(sign > 0 ? millisecondsOf(epoch) : -millisecondsOf(-epoch), sign);
    return time !== undefined && Math.abs(time) <= MAX_DAY * DAY_MILLISECONDS ? lengthOf(time, MILLISECOND) : undefined;
  }

  /** A reading that is skipped or repeated lies between the offsets of the day before and the day after. */
  epochAt(wall: bigint, disambiguation = "compatible"): bigint {
    const first = wall - this.offsetAt(wall - DAY_LENGTH);
    const second = wall - this.offsetAt(wall + DAY_LENGTH);
    const fitsFirst = this.wallAt(first) === wall;
    if (first === second || fitsFirst !== (this.wallAt(second) === wall))
      return checkedEpoch(fitsFirst ? first : second);
    if (disambiguation === "reject") throw new RangeError(`The time is skipped or repeated in ${this.id}`);
    return checkedEpoch(
      disambiguation === "compatible" || (disambiguation === "earlier") === first < second ? first : second,
    );
  }

  /** Where midnight is skipped, the day starts with the change. */
  startOfDay(day: number): bigint {
    const epoch = this.epochAt(wallOf(day), "earlier");
    return this.wallAt(epoch) === wallOf(day) ? epoch : (this.changeFrom(epoch, 1) as bigint);
  }

  epochOf({ day, clock, offset, isUtc, isOffsetRounded }: Reading, preferences: Preferences): bigint {
    if (clock === undefined) return this.startOfDay(day);
    const wall = wallOf(day, clock);
    if (isUtc) return checkedEpoch(wall);
    if (offset === undefined || preferences.offset === "ignore") return this.epochAt(wall, preferences.disambiguation);
    const given = BigInt(offset);
    if (preferences.offset === "use") return checkedEpoch(wall - given);
    if (Math.abs(day) > MAX_DAY) outOfRange("date");
    for (const epoch of [this.epochAt(wall, "earlier"), this.epochAt(wall, "later")]) {
      const found = wall - epoch;
      if (this.wallAt(epoch) === wall && (isOffsetRounded ? roundedOffset(found) : found) === given) return epoch;
    }
    if (preferences.offset === "reject") throw new RangeError(`The offset is wrong for that time in ${this.id}`);
    return this.epochAt(wall, preferences.disambiguation);
  }

  /** A zone may have several names. */
  isSameAs(other: TimeZone): boolean {
    return this.id === other.id || (isName(this.id) && isName(other.id) && areAliases(this.id, other.id));
  }
}

function isName(id: string): boolean {
  return !id.startsWith("+") && !id.startsWith("-");
}

/** Each entry of the table has the keys of one zone's names, and a full stop after each. Line breaks mean nothing. */
function areAliases(first: string, second: string): boolean {
  const has = (entry: string, id: string): boolean => entry.includes(`${zoneKey(id)}.`);
  return ZONE_ALIASES.split(";").some((entry) => has(entry, first) && has(entry, second));
}

/** The names of zones start with a capital, unlike the other files among them. */
function entryLike(folder: string, word: string): string | undefined {
  if (ts_directory_open(folder) < 0) return undefined;
  let found: string | undefined;
  for (let name = ts_directory_next(); name !== undefined; name = ts_directory_next())
    if (name >= "A" && name < "[" && lowerAscii(name) === word) found = name;
  return found;
}

/** Case does not matter in a name, and the zone's file has the proper spelling. */
function namedZone(lowered: string): TimeZone | undefined {
  if (lowered === "utc") return new TimeZone("UTC", undefined, 0n);
  let path = "";
  for (const word of lowered.split("/")) {
    const name = entryLike(ZONE_FOLDER + path, word);
    if (name === undefined || name === "Factory") return undefined;
    path += `/${name}`;
  }
  const file = new Zone(ZONE_FOLDER + path);
  return file.hasFile ? new TimeZone(path.slice(1), file, 0n) : undefined;
}

function fixedZone(offset: bigint): TimeZone {
  return new TimeZone(offsetText(offset), undefined, offset);
}

const known = new Map<string, TimeZone>();

function findZone(id: string): TimeZone | undefined {
  const cached = known.get(id);
  if (cached !== undefined || !isZoneId(id)) return cached;
  const zone = isName(id) ? namedZone(lowerAscii(id)) : fixedZone(BigInt(parseOffset(id, false)));
  if (zone === undefined) return undefined;
  if (!known.has(zone.id)) known.set(zone.id, zone);
  return known.get(zone.id);
}

export function zoneWithId(id: string): TimeZone {
  const zone = findZone(id);
  if (zone === undefined) throw new RangeError(`The time zone "${id}" is not known`);
  return zone;
}

/** A local zone whose name is not known goes by its present offset. */
export function systemZone(): TimeZone {
  const local = localZone();
  const zone = isName(local.id) ? findZone(local.id) : undefined;
  if (zone !== undefined) return areAliases(zone.id, "UTC") ? zoneWithId("UTC") : zone;
  const offset = roundedOffset(lengthOf(local.periodAt(Date.now()).offset, MILLISECOND));
  return offset === 0n ? zoneWithId("UTC") : fixedZone(offset);
}

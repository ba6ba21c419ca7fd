/** @header "text/zone.h" */
// The local time zone, from its TZif file (RFC 8536). Without one, local time is UTC.
// Through Mac OS X 10.3 the files have zeros where the mark and the version would be, and are otherwise of version 1.

import type { CString, Length } from "../intrinsics.ts";
import { changedEnvironment, variable } from "../system/environment.ts";
import { DAY, HOUR } from "./calendar.ts";
import { type Period, Rule } from "./zone-rule.ts";

declare function ts_read_zone_file(path: CString, bytes: Uint8Array): Length;
declare function ts_read_zone_link(path: CString): CString;

const SYSTEM_ZONE = "/etc/localtime";
const FOLDER = "zoneinfo/";
export const ZONE_FOLDER = "/usr/share/zoneinfo";
const MAGIC = 0x545a6966;
const HEADER_SIZE = 44;
const MAX_FILE_SIZE = 16384;

export class Zone {
  /** An id such as "Asia/Tokyo", or a path. */
  private readonly name: string;
  private readonly bytes = new Uint8Array(MAX_FILE_SIZE);
  private readonly changes: number[] = [];
  /** The period before each change, then the one after the last. */
  private readonly periods: Period[] = [];
  private rule: Rule | undefined;
  readonly hasFile: boolean;

  constructor(name: string) {
    this.name = name;
    const path = name.startsWith("/") ? name : `${ZONE_FOLDER}/${name}`;
    this.hasFile = this.isZoneFile(ts_read_zone_file(path, this.bytes));
    if (!this.hasFile) {
      this.periods.push({ offset: fixedOffset(name), isSummer: false });
    } else if (this.bytes[4] === 0) {
      this.readTable(0, 4);
    } else {
      // Later versions repeat the table with wider times, and add the rule.
      const rule = this.textAt(this.readTable(this.endOfTable(0, 4), 8) + 1);
      if (rule.includes(",M")) this.rule = new Rule(rule);
    }
  }

  /** The system's zone is known by where its link leads. */
  get id(): string {
    const path = this.name === SYSTEM_ZONE ? ts_read_zone_link(SYSTEM_ZONE) : this.name;
    const folder = path.indexOf(FOLDER);
    return folder < 0 ? path : path.slice(folder + FOLDER.length);
  }

  periodAt(time: number): Period {
    let low = 0;
    let high = this.changes.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.changes[middle] <= time) low = middle + 1;
      else high = middle;
    }
    return this.rule !== undefined && low === this.changes.length ? this.rule.periodAt(time) : this.periods[low];
  }

  /** The nearest change of offset after a time, or before it if the sign is -1. */
  changeFrom(time: number, sign: number): number | undefined {
    const last = this.changes.at(-1) ?? -Infinity;
    const yearly = this.rule?.changesAround(Math.max(time, last)).filter((change) => change > last) ?? [];
    const changes = this.changes.concat(yearly);
    const isWanted = (change: number): boolean =>
      sign * (change - time) > 0 && this.periodAt(change).offset !== this.periodAt(change - 1).offset;
    return sign > 0 ? changes.find(isWanted) : changes.findLast(isWanted);
  }

  private isZoneFile(size: number): boolean {
    if (size < HEADER_SIZE) return false;
    if (this.integerAt(0) === MAGIC) return true;
    return this.integerAt(0) === 0 && this.integerAt(36) > 0 && this.endOfTable(0, 4) === size;
  }

  private integerAt(at: number): number {
    const { bytes } = this;
    return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  }

  private textAt(start: number): string {
    let text = "";
    for (let at = start; this.bytes[at] > 32; at++) text += String.fromCharCode(this.bytes[at]);
    return text;
  }

  private endOfTable(header: number, timeSize: number): number {
    const count = (index: number): number => this.integerAt(header + 20 + 4 * index);
    const lists = count(0) + count(1) + count(2) * (timeSize + 4) + count(3) * (timeSize + 1) + count(4) * 6;
    return header + HEADER_SIZE + lists + count(5);
  }

  /** Returns the position after the table. */
  private readTable(header: number, timeSize: number): number {
    const count = this.integerAt(header + 32) & 0xfff;
    const times = header + HEADER_SIZE;
    const kinds = times + count * (timeSize + 1);
    const names = kinds + this.integerAt(header + 36) * 6;
    const addPeriod = (kind: number): void => {
      const offset = this.integerAt(kinds + kind * 6) * 1000;
      this.periods.push({ offset, isSummer: this.bytes[kinds + kind * 6 + 4] === 1 });
    };
    // Version 1 files may list summer time first, though the times before the table are in standard time.
    let first = 0;
    while (timeSize === 4 && this.bytes[kinds + first * 6 + 4] === 1 && kinds + first * 6 + 6 < names) first++;
    addPeriod(first);
    for (let index = 0; index < count; index++) {
      const high = this.integerAt(times + index * timeSize);
      const seconds = timeSize === 4 ? high : high * 0x100000000 + (this.integerAt(times + index * 8 + 4) >>> 0);
      this.changes.push(seconds * 1000);
      addPeriod(this.bytes[kinds - count + index] | 0);
    }
    this.markSummers();
    return this.endOfTable(header, timeSize);
  }

  /** A file may mark a winter as the exception to its zone's time. Node calls the periods around it summer. */
  private markSummers(): void {
    const { periods } = this;
    for (let index = periods.length - 2; index > 0; index--) {
      const { offset, isSummer } = periods[index];
      if (!isSummer || offset >= periods[index - 1].offset || periods[index - 1].isSummer) continue;
      periods[index].isSummer = false;
      periods[index + 1].isSummer = true;
    }
  }
}

/** Node takes a `TZ` with a rule, such as `CET-1CEST`, for no name, and uses the system's zone. */
function isName(text: string): boolean {
  let at = 0;
  while (at < text.length && !"0123456789,".includes(text[at])) at++;
  const isNumbered =
    text.length - at <= 2 && text.slice(at) === `${Number(text.slice(at))}`.padStart(text.length - at, "0");
  return at === text.length || isNumbered || "EST5EDT CST6CDT MST7MDT PST8PDT".includes(text);
}

/** The offset of a `TZ` such as `JST-9`. Any other name that has no file is UTC. */
function fixedOffset(name: string): number {
  let at = 0;
  while ((name.charCodeAt(at) | 32) >= 97 && (name.charCodeAt(at) | 32) <= 122) at++;
  return at < 3 ? 0 : 0 - (Number(name.slice(at)) * HOUR || 0);
}

let loaded: Zone | undefined;
let loadedFor: string | undefined;

/** As in Node, a program may set `process.env.TZ`. */
export function localZone(): Zone {
  if (loaded !== undefined && (changedEnvironment() === undefined || variable("TZ") === loadedFor)) return loaded;
  loadedFor = variable("TZ");
  let name = loadedFor?.startsWith(":") ? loadedFor.slice(1) : loadedFor;
  if (name?.startsWith("posix/") || name?.startsWith("right/")) name = name.slice(6);
  loaded = new Zone(name !== undefined && (name.startsWith("/") || isName(name)) ? name : SYSTEM_ZONE);
  return loaded;
}

export function toLocal(time: number): number {
  return time + localZone().periodAt(time).offset;
}

/** A local time that is skipped or repeated is read with the offset from before the change. */
export function fromLocal(local: number): number {
  const zone = localZone();
  const earlier = local - zone.periodAt(local - DAY).offset;
  const later = local - zone.periodAt(local + DAY).offset;
  return toLocal(earlier) !== local && toLocal(later) === local ? later : earlier;
}

// Tests of a Latin-1 unit against a set, as C expressions.
import { memoize } from "../memoize.ts";

const TABLE_NAME = "ts_re_classes";

/** The first and last unit of each stretch whose membership is `wanted`. */
function stretches(members: boolean[], wanted: boolean): [number, number][] {
  const found: [number, number][] = [];
  for (let first = members.indexOf(wanted); first >= 0; ) {
    const end = members.indexOf(!wanted, first);
    found.push([first, end < 0 ? 255 : end - 1]);
    first = end < 0 ? -1 : members.indexOf(wanted, end);
  }
  return found;
}

function within(unit: string, [first, last]: [number, number]): string {
  return first === last ? `(${unit} == ${first})` : `((unsigned)${unit} - ${first} <= ${last - first})`;
}

/** A set that takes more than one comparison gets a bit in a table, which eight sets share. */
export class Classes {
  private readonly numbers = new Map<string, number>();
  private readonly sets: boolean[][] = [];

  test(members: boolean[], unit: string): string {
    const [inside, outside] = [stretches(members, true), stretches(members, false)];
    if (inside.length === 0 || outside.length === 0) return `${inside.length}`;
    if (inside.length === 1) return within(unit, inside[0]);
    if (outside.length === 1) return `!${within(unit, outside[0])}`;
    const number = memoize(this.numbers, inside.join(), () => this.sets.push(members) - 1);
    return `(${TABLE_NAME}[${number >> 3}][${unit}] & ${1 << (number & 7)})`;
  }

  definition(): string {
    const rows: string[] = [];
    for (let first = 0; first < this.sets.length; first += 8) {
      const sets = this.sets.slice(first, first + 8);
      const bits = (unit: number): number => sets.reduce((sum, set, bit) => sum + (Number(set[unit]) << bit), 0);
      rows.push(`  {${Array.from({ length: 256 }, (_, unit) => bits(unit))}}`);
    }
    return rows.length === 0 ? "" : `static const unsigned char ${TABLE_NAME}[][256] = {\n${rows.join(",\n")}\n};`;
  }
}

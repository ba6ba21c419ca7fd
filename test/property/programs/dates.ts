import type { Random } from "./random.ts";

export function dateCase(random: Random): string {
  // From 1971 to 2099, and often in the months and hours when clocks change.
  const year = 1971 + random.below(129);
  const month = random.pick([2, 3, 9, 10, random.below(30) - 6]);
  const date = new Date(year, month, random.below(33), random.below(4), random.below(90), 0, random.below(2000));
  const texts = [date.toISOString(), date.toUTCString(), date.toString().split(" (")[0], date.toLocaleString("en-US")];
  const parsed = [...texts, texts[0].slice(0, random.pick([7, 10, 16, 19]))].map(Date.parse);
  const distant = new Date((random.bits() - 2 ** 31) * random.below(4000000));
  const fields = [date.getDay(), date.getTimezoneOffset(), date.setMonth(random.below(14)), date.setHours(2, 30)];
  return [texts, parsed, fields, distant.toISOString(), distant.getUTCDay(), distant.setUTCFullYear(year)].join(" ");
}

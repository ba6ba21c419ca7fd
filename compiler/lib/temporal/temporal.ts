/** @tag Temporal */
// The `Temporal` namespace, for the ISO 8601 calendar only.
//
// Every value but a duration is a count of nanoseconds since 1970. An `epoch` is an exact time. A `wall` is what a
// clock shows, counted as though it were in UTC: a plain date is its midnight, and a plain time falls on the first day.
// A `day` alone is a count of days since 1970, and a `clock` is the nanoseconds since midnight.

export { Duration } from "./duration.ts";
export { Instant } from "./instant.ts";
export * as Now from "./now.ts";
export { PlainDate } from "./plain-date.ts";
export { PlainDateTime } from "./plain-date-time.ts";
export { PlainMonthDay } from "./plain-month-day.ts";
export { PlainTime } from "./plain-time.ts";
export { PlainYearMonth } from "./plain-year-month.ts";
export { ZonedDateTime } from "./zoned-date-time.ts";

function attempt(action: () => unknown): string {
  try {
    return `${action()}`;
  } catch (error) {
    return (error as Error).name;
  }
}

const { Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime } =
  Temporal;

console.log(Temporal.Now);

const leapDay = new PlainDate(2024, 2, 29);
console.log(leapDay, leapDay.dayOfWeek, leapDay.dayOfYear, leapDay.inLeapYear, leapDay.monthCode, leapDay.daysInMonth);
console.log(PlainDate.from("2021-01-03").weekOfYear, PlainDate.from("20210103").yearOfWeek, leapDay.toLocaleString());
console.log(`${leapDay.add({ years: 1 })} ${leapDay.subtract("P1M3W")} ${leapDay.with({ monthCode: "M12" })}`);
console.log(`${leapDay.until("2031-01-31", { largestUnit: "year" })} ${leapDay.since("-000001-01-01")}`);
console.log(`${leapDay.toPlainMonthDay().toPlainDate({ year: 2023 })} ${PlainMonthDay.from("--12-25")}`);
console.log(`${PlainYearMonth.from("2024-11").add({ months: 3 })} ${leapDay.toPlainYearMonth().until("2020-01")}`);

const time = PlainTime.from("T235959,9876");
console.log(time.microsecond, `${time.round("second")} ${time.add({ hours: 49 })} ${time.until("06:00")}`);
const meeting = PlainDateTime.from({ year: 1969, month: 13, day: 31, hour: 13, minute: 10 });
console.log(`${meeting.round({ smallestUnit: "minute", roundingIncrement: 20, roundingMode: "halfEven" })}`);
console.log(meeting.toString({ fractionalSecondDigits: 2, calendarName: "critical" }), meeting.toLocaleString());

const landing = Instant.from("1969-07-20T15:17:40.000000001-05:00");
console.log(landing.epochNanoseconds, landing.epochMilliseconds, landing.toString({ timeZone: "+05:30" }));
console.log(`${landing.round({ smallestUnit: "hour", roundingMode: "trunc" })} ${new Date(1e12).toTemporalInstant()}`);

// The clocks of New York skipped the first of these times, and showed the second twice.
const skipped = ZonedDateTime.from("2001-04-01T02:30[america/new_york]");
const repeated = PlainDateTime.from("2001-10-28T01:30").toZonedDateTime("US/Eastern", { disambiguation: "later" });
console.log(JSON.stringify([skipped, repeated, skipped.startOfDay(), skipped.hoursInDay, repeated.offset]));
console.log(`${skipped.subtract({ days: 1 })} ${skipped.subtract({ hours: 24 })} ${repeated.round("day")}`);
console.log(`${skipped.until(repeated, { largestUnit: "month", smallestUnit: "hour" })} ${repeated.since(skipped)}`);
console.log(`${skipped.getTimeZoneTransition("previous")} ${skipped.add({ years: 90 }).getTimeZoneTransition("next")}`);
console.log(
  skipped.equals(skipped.withTimeZone("US/Eastern")),
  skipped.equals(skipped.withTimeZone("America/Toronto")),
);
console.log(`${PlainDate.from("2017-10-15").toZonedDateTime("America/Sao_Paulo")}`);

const long = Duration.from("P1Y2M3DT4.5H");
console.log(
  long.minutes,
  long.negated().toLocaleString(),
  `${Duration.from({ seconds: 1e6 }).round({ largestUnit: "day" })}`,
);
console.log(long.total({ unit: "month", relativeTo: leapDay }), long.total({ unit: "day", relativeTo: skipped }));
console.log(`${long.round({ smallestUnit: "week", relativeTo: leapDay })}`, Duration.compare("P1D", "PT24H"));
console.log(
  Math.abs(Temporal.Now.instant().epochMilliseconds - Date.now()) < 60000,
  Temporal.Now.zonedDateTimeISO("utc").timeZoneId,
);

console.log(
  attempt(() => PlainDate.from("2023-02-29")),
  attempt(() => PlainDate.from("2023-02-28T00:00Z")),
  attempt(() => PlainTime.from("1214")),
  attempt(() => leapDay.add({ years: 1 }, { overflow: "reject" })),
  attempt(() => leapDay.with({})),
  attempt(() => new PlainDate(275760, 9, 14)),
  attempt(() => skipped.withTimeZone("Mars/Olympus")),
  attempt(() => skipped.withTimeZone("../zoneinfo/Japan")),
  attempt(() => ZonedDateTime.from("2001-04-01T12:00+01:00[America/New_York]")),
  attempt(() => long.total("day")),
  attempt(() => new Duration(1, -1)),
  attempt(() => +leapDay),
  attempt(() => structuredClone(leapDay)),
);

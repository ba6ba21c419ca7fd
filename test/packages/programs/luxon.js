import { DateTime } from "luxon";

const date = DateTime.fromISO("2001-03-24T10:30:00", { zone: "utc" });
console.log(
  date.plus({ months: 11 }).toISO(),
  date.toFormat("yyyy LLL dd"),
  date.diff(date.startOf("year"), "days").toObject(),
);

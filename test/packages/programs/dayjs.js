import dayjs from "dayjs";
import relativeTime from "dayjs/plugin/relativeTime.js";

dayjs.extend(relativeTime);
const date = dayjs("2001-03-24T10:30:00");
console.log(
  date.add(11, "month").format("dddd, MMMM D YYYY h:mm A"),
  date.diff("2000-12-25", "day"),
  date.startOf("week").toISOString(),
  date.from("2000-12-25"),
);

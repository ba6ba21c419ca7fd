import moment from "moment";

const date = moment("2001-03-24T10:30:00");
console.log(
  date.clone().add(11, "months").format("dddd, MMMM Do YYYY h:mm a"),
  date.from(moment("25/12/2000", "DD/MM/YYYY")),
  moment.duration(90, "minutes").toISOString(),
);

const d = new Date(Date.UTC(2001, 2, 24, 13, 5, 9, 7));
console.log(
  d,
  d.getTime(),
  d.getFullYear(),
  d.getMonth(),
  d.getDate(),
  d.getDay(),
  d.getUTCHours(),
  d.getMilliseconds(),
  d.getTimezoneOffset(),
);

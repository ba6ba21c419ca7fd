import { addMonths, differenceInDays, format, formatDistance, parse, parseISO, startOfWeek } from "date-fns";

const date = parseISO("2001-03-24T10:30:00");
console.log(format(addMonths(date, 11), "EEEE, MMMM do yyyy 'at' h:mm a"), differenceInDays(date, startOfWeek(date)));
console.log(formatDistance(date, parse("25/12/2000", "dd/MM/yyyy", date), { addSuffix: true }));

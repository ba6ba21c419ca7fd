import ms from "ms";

console.log(ms("2 days"), ms("1.5h"), ms("-3s"), ms(60000), ms(2 * 3600000, { long: true }), ms("soon"));

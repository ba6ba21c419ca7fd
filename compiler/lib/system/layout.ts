// How `console.log` sets values out, for programs that print data of their own kind in the same way.

export { groupInColumns } from "../console/columns.ts";
export { Layout } from "../console/layout.ts";
export { quote } from "../console/quote.ts";

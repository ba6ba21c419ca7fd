export { isTerminal as isatty } from "../system/terminal.ts";

export { now, timeOrigin as get$timeOrigin } from "./clock.ts";

export * as performance from "../events/performance.ts";

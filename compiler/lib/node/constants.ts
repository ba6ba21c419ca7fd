// The old module that gathered the constants of others. It has those of files here.

export * from "./fs/constants.ts";

// The conformance suite imports fs.globSync, which came with Node 22, for a report that the scenarios do not use.

import { register } from "node:module";

const moduleOf = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const fs = moduleOf('export * from "node:fs"; export const globSync = undefined;');

register(
  moduleOf(`export const resolve = (name, context, next) =>
    next(name === "fs" && context.parentURL.includes("/conformance/dist/") ? ${JSON.stringify(fs)} : name, context);`),
);

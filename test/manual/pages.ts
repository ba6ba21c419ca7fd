import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../support/index.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(join(packageRoot, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function textOf(path: string): string {
  return readFileSync(join(packageRoot, path), "utf8");
}

/** The fenced examples of a page whose language matches. There must be some. */
export function examplesIn(page: string, language: RegExp): string[] {
  const blocks = [...textOf(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].filter(([, name]) => language.test(name));
  if (blocks.length === 0) throw new Error(`${page} has no example in ${language}`);
  return blocks.map(([, , code]) => code);
}

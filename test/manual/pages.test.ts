// The manual's links and TypeScript examples.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../compiler/compile.ts";
import { packageRoot } from "../support/index.ts";
import { scratchProgram } from "../support/oracle.ts";
import { examplesIn, PAGES, textOf } from "./pages.ts";

function anchorsOf(page: string): string[] {
  const headings = [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

test("every link leads to a file, and to a heading in it", () => {
  const broken = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^\s#)]*)(?:#([^)]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path === "" ? page : join(dirname(page), path);
        return !existsSync(join(packageRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the system library's examples compile", () => {
  const examples = ["system", "network", "streams"]
    .flatMap((page) => examplesIn(`docs/${page}.md`, /^ts$/))
    .map((code, index) => [`example${index}.ts`, code]);
  const entry = scratchProgram({
    ...Object.fromEntries(examples),
    "main.ts": examples.map(([name]) => `import "./${name}";`).join(""),
    "adler.h": examplesIn("docs/system.md", /^c$/)[0],
    "adler.c": textOf("test/system/programs/own-c/adler.c"),
  });
  expect(check(entry)).toEqual([]);
});

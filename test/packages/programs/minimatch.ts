import { minimatch } from "minimatch";

for (const pattern of ["**/*.ts", "src/{a,b}/*.+(js|ts)", "!*.md", "src/[a-c]/?.ts"])
  console.log(pattern, ["src/a/x.ts", "src/d/y.js", "README.md", ".hidden/z.ts"].filter(minimatch.filter(pattern)));

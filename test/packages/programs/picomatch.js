import picomatch from "picomatch";

for (const pattern of ["**/*.ts", "src/{a,b}/*.@(js|ts)", "!*.md"])
  console.log(
    ["src/a/x.ts", "src/d/y.js", "README.md"].filter((path) => picomatch(pattern)(path)),
    picomatch.makeRe(pattern).source,
  );

import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const pieces = ["", "/", ".", "..", "a", "b.c", ".d", "e.", "//"];
const paths = [
  ...new Set(pieces.flatMap((a) => pieces.flatMap((b) => pieces.flatMap((c) => [a + b + c, `${a}/${b}${c}`])))),
];
process.chdir("/usr");
for (const name of paths) {
  const facts = [path.normalize(name), path.dirname(name), path.basename(name), path.extname(name), path.resolve(name)];
  console.log(
    JSON.stringify([name, facts, path.isAbsolute(name), path.join("x", name, "y"), path.relative("/usr/a/b", name)]),
  );
}
for (const name of ["/a/b.tar.gz", "a", "/a", ".rc", "a/b/", "/", "", "../x.y"]) {
  console.log(path.parse(name), path.format(path.parse(name)), path.basename(name, ".gz"));
}
console.log(path.format({ dir: "d", name: "n", ext: "txt" }), path.join(), path.posix.sep, path.delimiter);
const url = pathToFileURL("/tmp/a b#é?%.txt");
console.log(url.href, fileURLToPath(url));
for (const root of ["", "\\", "/", "C:", "c:\\", "C:/", "\\\\host\\share\\", "//host/share/"]) {
  for (const name of ["", "a.b", "a\\b.c", "a/../../b/", "a\\.\\b\\"].map((rest) => root + rest)) {
    const { isAbsolute, normalize, join, parse, dirname, basename, extname } = path.win32;
    console.log(
      JSON.stringify([isAbsolute, normalize, parse, dirname, basename, extname].map((f) => f(name))),
      join(name, "x"),
    );
  }
}

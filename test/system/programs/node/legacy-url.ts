// @ts-nocheck
import url from "node:url";

process.noDeprecation = true;
process.title = "renamed";
process.argv = ["a"];
process.reallyExit = process.reallyExit.bind(process);
console.log(process.title, process.argv);

const absolute =
  "HTTP://us%40r:pw@Host.com:8080/p/a?q=1&q=2#h https://a.b http://[::1]:1/ http://é.com/é?{x} file:///a/b";
const others =
  "git+ssh://git@github.com:own/name.git git@github.com:own/name github:own/name mailto:a@b.c //h/p /p?a b/c #x";
for (const text of [...`${absolute} ${others}`.split(" "), " http://a.b\\c d ", ""])
  console.log(JSON.stringify([url.parse(text), url.parse(text, true, true)]));
console.log(
  url.parse("/a"),
  url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a?", query: { b: [1, 2] } }),
);
console.log(url.format(new URL("http://u:p@a.b/?c#d"), { auth: false, fragment: false }));
for (const from of ["http://a.b/c/d?e", "/one/two", "one/two"])
  console.log(["f", "/f", "./f?g", "//h/i", "https://j.k/", "#l"].map((to) => url.resolve(from, to)).join(" "));

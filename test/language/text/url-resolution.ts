for (const s of [
  "",
  "x",
  "../../x",
  "/x",
  "//other.example",
  "?q",
  "#f",
  "./",
  "mailto:a@example.com",
  "http:x",
  "\\x",
  "file:///a/b",
])
  console.log(new URL(s, "http://example.com/a/b?c#d").href);

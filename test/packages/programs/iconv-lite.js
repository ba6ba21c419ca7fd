import iconv from "iconv-lite";

for (const [text, encoding] of [
  ["Привет", "win1251"],
  ["日本語", "shift_jis"],
  ["café", "macintosh"],
]) {
  const bytes = iconv.encode(text, encoding);
  console.log([...bytes], iconv.decode(bytes, encoding));
}

const segmenter = new Intl.Segmenter("en", { granularity: "grapheme" });
const lengths = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment.length).join("");

// Every pair and triple of one character from each class.
const samples = [
  ..."a\r\n\0\u0301\u200c\u200d\u0600\u0903\u102b\u0e33\u1100\u1161\u11a8가각क्\u{1f1e9}\u{1f469}\u{1f3fd}\ufe0f\u00ad",
];
for (const first of samples)
  for (const second of samples) console.log(samples.map((third) => lengths(first + second + third)).join(" "));

console.log(lengths("👩‍👩‍👧🇩🇪🇫🇷🇺1️⃣नमस्ते\ud800"), lengths(""), segmenter.segment("ae\u0301").containing(2));
console.log(escape("é €*+"), unescape("%E9%u20ac%zz%u12"), unescape(encodeURIComponent("é")));

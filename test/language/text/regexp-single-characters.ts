// Parts that only choose one character become sets, and loops pass over what can be matched in only one way.
const parts = String.raw`a|b a|bc|b ab|a a|b|$ |a (?!a). (?!a)(?!b)[^c] (?=[ab])[^b] (?!ab). (?!\b)\w (?=a|bc).
  (?<=a)b|c (?<!a). (?!$)[^] [^\\]|\\. (a)|b A|Ā|😀 (?!Ā)[^a] (?!😀). (?=a)b?`.split(/\s+/);
const texts = ["", "aab", "abcab", "cba\\\\b\\c", "bcbca a", "Aāa😀bĀ", "ab\nab"];
for (const part of parts) {
  let hash = 0;
  for (const count of ["", "*", "+", "*?", "+?", "{2}"])
    for (const tail of ["", "b", "$", "(?=c)", "(?!b)", "(?<=b)c"])
      for (const flags of ["g", "giu", "gm"])
        for (const text of texts)
          for (const unit of text.replace(new RegExp(`(?:${part})${count}${tail}`, flags), "<$&$1>"))
            hash = (hash * 31 + unit.charCodeAt(0)) | 0;
  console.log(part, hash);
}

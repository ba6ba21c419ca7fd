/** Whether the whole text fits a pattern in which `*` stands for any characters. */
export function matchesWildcards(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const pieces = pattern.split("*");
  const last = pieces.pop() ?? "";
  if (!text.startsWith(pieces[0])) return false;
  let at = 0;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

// Generates the simulator's HFS+ name tables from the Unicode data that Node carries.

/** HFS+ leaves symbols and compatibility ideographs composed. Hangul is decomposed by arithmetic, not by table. */
function isInDecompositionTable(code: number): boolean {
  return code < 0x2000 || (code >= 0x3000 && code < 0xac00) || code >= 0xfb00;
}

function table(name: string, replacementOf: (character: string, code: number) => string): string {
  const rows: string[] = [];
  for (let code = 0x80; code <= 0xffff; code++) {
    const character = String.fromCharCode(code);
    const replacement = replacementOf(character, code);
    if (replacement === character) continue;
    const units = Array.from(replacement, (part) => part.charCodeAt(0));
    rows.push(`{${code}, {${units.join(", ")}}}`);
  }
  return `const unicode_mapping ${name}s[] = {\n${rows.join(",\n")}};\nconst size_t ${name}_count = ${rows.length};\n`;
}

export function unicodeTablesSource(): string {
  return [
    '#include "names.h"\n',
    table("decomposition", (character, code) =>
      isInDecompositionTable(code) ? character.normalize("NFD") : character,
    ),
    table("lower_case", (character) => character.toLowerCase()),
  ].join("");
}

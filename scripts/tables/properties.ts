// The table behind `\p`. runtime-c/regexp/properties.c describes its entries.
import { emojiSequences } from "./emoji.ts";
import { characters, POINT_LIMIT, pack, pointsOf } from "./packing.ts";
import { BINARY_PROPERTIES, CATEGORIES, SCRIPTS } from "./property-names.ts";

/** The parts that each of these is made from. Any other is listed in full. */
const PARTS = `LC: %Lu %Ll %Lt, L: %LC %Lm %Lo, M: %Mn %Mc %Me, N: %Nd %Nl %No, P: %Pc %Pd %Ps %Pe %Pi %Pf %Po,
  S: %Sm %Sc %Sk %So, Z: %Zs %Zl %Zp, C: Any %L %M %N %P %S %Z, Cn: %C %Cc %Cf %Cs %Co, Assigned: Any %Cn,
  Upper: %Lu, Lower: %Ll, Cased: Upper Lower %Lt, Alpha: %L %Nl %Mc, IDS: %L %Nl, IDC: IDS %Mn %Mc %Nd %Pc, XIDS: IDS,
  XIDC: IDC, Gr_Ext: %Mn %Me, Gr_Base: Any %C Gr_Ext, CI: %Mn %Me %Cf %Lm %Sk, Math: %Sm, CWL: Upper, CWU: Lower,
  CWT: CWU, CWCF: CWL, CWCM: CWL CWU, CWKCF: CWCF, Dash: %Pd, Term: STerm, Emoji: EPres, Basic_Emoji: EPres`;

const listOf = (text: string): string[][] => text.split(",").map((item) => item.trim().split(/:? /));
const partsOf = new Map(listOf(PARTS).map(([name, ...parts]) => [name, parts]));

/** Apart, so that a lone lead surrogate does not pair with a trail. */
const TEXTS = [characters.slice(0, 0xdc00).join(""), characters.slice(0xdc00).join("")];

/** The bounds of the characters that are in an odd number of the sets. */
function toggled(...sets: number[][]): number[] {
  const bounds = new Set<number>();
  for (const bound of sets.flat()) if (!bounds.delete(bound)) bounds.add(bound);
  return [...bounds].sort((a, b) => a - b);
}

function boundsOf(property: string): number[] {
  const run = new RegExp(`[\\p{${property.replace("%", "")}}&&\\p{Any}]{1,4096}`, "gv");
  const runs = TEXTS.flatMap((text) => text.match(run) ?? []).map(pointsOf);
  return toggled(...runs.map((points) => [points[0], Math.min(points[0] + points.length, POINT_LIMIT)]));
}

const distances = (values: number[]): number[] => values.map((value, index) => value - (values[index - 1] ?? 0));

/** Merges the products that differ in one place only, a place at a time. */
function productsOf(texts: string[]): number[] {
  let products = texts.map((text) => pointsOf(text).map((point) => [point]));
  for (let place = Math.max(...products.map(({ length }) => length)) - 1; place >= 0; place--) {
    const merged = new Map<string, number[][]>();
    for (const product of products) {
      const key = `${product.length} ${product.toSpliced(place, 1).join(" ")}`;
      const other = merged.get(key);
      if (other) other[place] = [...other[place], ...product[place]].sort((a, b) => a - b);
      else merged.set(key, product);
    }
    products = [...merged.values()];
  }
  return products.flatMap((product) => [product.length, ...product.flatMap((set) => [set.length, ...distances(set)])]);
}

/** A line break may come before a number or an entry, but not before a closing mark. */
function entry(names: string[], parts: string[], ...lists: number[][]): string[] {
  const pieces = [`!${names.join("!")}!${parts.map((name) => `${name} `).join("")}#`];
  for (const list of lists) {
    pieces.push(...list.map(pack));
    pieces[pieces.length - 1] += "#";
  }
  return pieces;
}

function setEntry(mark: string, names: string[], ...more: number[][]): string[] {
  const parts = names.flatMap((name) => partsOf.get(name) ?? []);
  const bounds = toggled(...[mark === "=" ? `sc=${names[0]}` : names[0], ...parts].map(boundsOf));
  const marked = names.map((name) => mark + name);
  return entry(marked, parts, distances(bounds), ...more);
}

export function propertyTables(): Record<string, string[]> {
  const isForNames = (names: string[]): boolean => names.some((name) => /^(L.?|M[nc]|N[ld]|Pc|ID[SC])$/.test(name));
  const sets = (isWanted: (names: string[]) => boolean): string[] => [
    ...listOf(CATEGORIES).flatMap((names) => (isWanted(names) ? setEntry("%", names) : [])),
    ...listOf(BINARY_PROPERTIES).flatMap((names) => (isWanted(names) ? setEntry("", names) : [])),
  ];
  const extensions = (script: string): number[] => toggled(boundsOf(`sc=${script}`), boundsOf(`scx=${script}`));
  const sequences = Object.entries(emojiSequences());
  const stringProperties = sequences.map(([name]) => `*${name}`);
  return {
    NAME_PROPERTIES: sets(isForNames),
    OTHER_PROPERTIES: [
      ...sets((names) => !isForNames(names)),
      ...listOf(SCRIPTS).flatMap((names) => setEntry("=", names, distances(extensions(names[0])))),
    ],
    STRING_PROPERTIES: [
      ...sequences.flatMap(([name, texts]) => setEntry("*", [name], productsOf(texts))),
      ...entry(["*RGI_Emoji"], stringProperties, [], []),
    ],
  };
}

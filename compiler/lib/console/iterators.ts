// Prints what an iterator has yet to give, and the parameters of a URL.

import { EntryIterator, type TableIterator } from "../collections/map.ts";
import { PairIterator } from "../collections/set.ts";
import { pushElement, typeName } from "../intrinsics.ts";
import { QueryIterator, type URLSearchParams } from "../url/search-params.ts";
import { spaces } from "./columns.ts";
import { addRemainder, show } from "./inspect.ts";
import { CYAN, indentLines, type Layout } from "./layout.ts";

/** These print by rules of their own, as if they stood alone. */
export function showQuery(layout: Layout, value: URLSearchParams | QueryIterator<unknown>, level: number): string {
  if (!layout.isCustom) throw new TypeError("The hidden properties of URLSearchParams cannot be printed");
  if (level > layout.depth) return layout.paint("[Object]", CYAN);
  const { indentation } = layout;
  layout.indentation = 0;
  const inner = (item: unknown): string => show(layout, item, level + 1);
  const isIterator = value instanceof QueryIterator;
  const entries = isIterator
    ? value.remaining().map(inner)
    : value.pairs.map(([name, text]) => `${inner(name)} => ${inner(text)}`);
  const isLong = isIterator
    ? inner(value.remaining()).includes("\n")
    : layout.lengthOf(entries.join(", ")) > layout.breakLength;
  layout.indentation = indentation;
  const gap = isLong ? "\n  " : " ";
  const body = entries.length === 0 && !isIterator ? "" : `${gap}${entries.join(`,${gap}`)} `;
  return indentLines(`${typeName(value)} {${body}}`, spaces(indentation));
}

export function addRemaining(
  layout: Layout,
  entries: string[],
  iterator: TableIterator<unknown, unknown, unknown>,
  level: number,
): void {
  const items = iterator.remaining();
  layout.indentation += 2;
  for (let index = 0; index < items.length && index < layout.maxArrayLength; index++) {
    if (iterator instanceof EntryIterator || iterator instanceof PairIterator) {
      const pair = (items[index] as unknown[]).map((item) => show(layout, item, level + 1));
      pushElement(entries, layout.enclose("", "[", pair, "]", layout.latestLevel - level < layout.compact));
    } else pushElement(entries, show(layout, items[index], level + 1));
  }
  layout.indentation -= 2;
  addRemainder(entries, items.length - entries.length);
}

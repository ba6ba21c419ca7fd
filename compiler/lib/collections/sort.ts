// A stable merge sort. As in Node, the comparator always gets the later element first and only "below zero" moves
// it, so even a sloppy comparator such as `a > b ? 1 : -1` gives the same order.

import { copyElements, elementAt, min, setElement } from "../intrinsics.ts";

export type Comparator<T> = (a: T, b: T) => number;

const INSERTION_RUN = 6;

/** Sorts an array that has no holes and that the comparator cannot reach. The result may be another array. */
export function sortPrivateArray<T>(items: T[], compare: Comparator<T>): T[] {
  const length = items.length;
  for (let start = 0; start < length; start += INSERTION_RUN) {
    insertionSort(items, start, min(start + INSERTION_RUN, length), compare);
  }
  if (length <= INSERTION_RUN) return items;
  let source = items;
  let target: T[] = [];
  copyElements(target, 0, source, 0, length);
  for (let width = INSERTION_RUN; width < length; width *= 2) {
    for (let start = 0; start < length; start += 2 * width) {
      merge(source, target, start, min(start + width, length), min(start + 2 * width, length), compare);
    }
    const merged = target;
    target = source;
    source = merged;
  }
  return source;
}

function insertionSort<T>(items: T[], start: number, end: number, compare: Comparator<T>): void {
  for (let next = start + 1; next < end; next++) {
    const item = elementAt(items, next);
    let index = next;
    for (; index > start && compare(item, elementAt(items, index - 1)) < 0; index--) {
      setElement(items, index, elementAt(items, index - 1));
    }
    setElement(items, index, item);
  }
}

function merge<T>(source: T[], target: T[], start: number, middle: number, end: number, compare: Comparator<T>): void {
  let left = start;
  let right = middle;
  let out = start;
  // Runs that are in order already are just copied, which makes sorted input cheap.
  if (right < end && compare(elementAt(source, right), elementAt(source, right - 1)) < 0) {
    while (left < middle && right < end) {
      const earlier = elementAt(source, left);
      const later = elementAt(source, right);
      // Arithmetic instead of a branch, which would be mispredicted half the time.
      const step = +(compare(later, earlier) < 0);
      setElement(target, out, step === 1 ? later : earlier);
      right += step;
      left += 1 - step;
      out = (out + 1) | 0;
    }
  }
  for (; left < middle; out = (out + 1) | 0) setElement(target, out, elementAt(source, left++));
  for (; right < end; out = (out + 1) | 0) setElement(target, out, elementAt(source, right++));
}

/** The order of `sort()` without a comparator. */
export function compareAsStrings<T>(a: T, b: T): number {
  return `${a}` < `${b}` ? -1 : 0;
}

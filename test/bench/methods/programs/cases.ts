// Times library methods.
import { time } from "./timing.ts";

const numbers = (size: number): number[] => Array.from({ length: size }, (_, index) => (index * 7919) % size);
const words = (size: number): string[] => numbers(size).map((number) => `word${number}`);
const text = (size: number): string => "Lorem ipsum, dolor sit ".repeat(size).slice(0, size);

function onNumbers(name: string, work: (items: number[]) => number): void {
  time(name, (size) => {
    const items = numbers(size);
    return () => work(items);
  });
}

function onWords(name: string, work: (items: string[]) => number): void {
  time(name, (size) => {
    const items = words(size);
    return () => work(items);
  });
}

function onText(name: string, work: (subject: string) => number): void {
  time(name, (size) => {
    const subject = text(size);
    return () => work(subject);
  });
}

function count<T>(items: Iterable<T>): number {
  let total = 0;
  for (const _ of items) total++;
  return total;
}

onNumbers("Array slice", (items) => items.slice(1).length);
onNumbers("Array concat", (items) => items.concat(items).length);
onNumbers("Array spread", (items) => [...items].length);
onNumbers("Array.from", (items) => Array.from(items).length);
onNumbers("Array map", (items) => items.map((item) => item + 1).length);
onNumbers("Array filter", (items) => items.filter((item) => item % 2 === 0).length);
onNumbers("Array reduce", (items) => items.reduce((sum, item) => sum + item, 0));
onNumbers("Array flatMap", (items) => items.flatMap((item) => [item, item]).length);
onNumbers("Array indexOf", (items) => items.indexOf(items[items.length - 1]));
onNumbers("Array findLast", (items) => items.findLast((item) => item === 0) ?? 1);
onNumbers("Array reverse", (items) => items.toReversed()[0]);
onNumbers("Array fill", (items) => new Array<number>(items.length).fill(1).length);
onNumbers("Array sort, numbers", (items) => items.toSorted((a, b) => a - b)[1]);
onNumbers("Array sort, default", (items) => items.toSorted()[2]);
onNumbers("Array join, numbers", (items) => items.join().length);
onNumbers("Array shift", (items) => {
  const queue = items.slice(0, 10000);
  let total = 0;
  for (const item of items) total += queue.push(item) + (queue.shift() ?? 0);
  return total;
});
onNumbers("Array unshift", (items) => {
  const stack: number[] = [];
  for (const item of items.slice(0, 3000)) stack.unshift(item);
  return stack[0];
});
onNumbers("Array splice", (items) => {
  const rest = items.slice(0, 3000);
  while (rest.length > 1) rest.splice(rest.length >> 1, 1);
  return rest[0];
});
onNumbers("Math.max, spread", (items) => Math.max(...items));
onNumbers(
  "Math.sin, pow, log",
  (items) => items.filter((item) => Math.sin(item) + item ** 0.3 > Math.log(item)).length,
);
onNumbers("Number to string", (items) => items.map((item) => `${item / 7}`).length);
onNumbers("Number toFixed", (items) => items.map((item) => (item / 7).toFixed(2)).length);
onNumbers("Number toString(16)", (items) => items.map((item) => item.toString(16)).length);
onNumbers("Number from string", (items) => items.map((item) => Number(`0.1234567890123${item}`)).length);
onNumbers("Map, number keys", (items) => new Map(items.map((item) => [item, item])).size);
onNumbers("Map delete, oldest first", (items) => {
  const map = new Map(items.slice(0, 5000).map((item) => [item, item]));
  while (map.size > 1) map.delete(map.keys().next().value ?? 0);
  return map.size;
});
onNumbers("Record, number keys", (items) => {
  const record: Record<number, number> = {};
  for (const item of items) record[item] = item;
  return items.filter((item) => record[item] > 3).length;
});
onNumbers("Typed array copy and sort", (items) => new Int32Array(items).sort()[1]);
onNumbers("DataView", (items) => {
  const view = new DataView(new ArrayBuffer(items.length * 4));
  for (const item of items) view.setUint32(item * 4, item);
  return items.filter((item) => view.getUint16(item * 4 + 2) > 3).length;
});
onNumbers("Date to ISO", (items) => items.map((item) => new Date(item * 1e7).toISOString()).length);
onWords("Array join, strings", (items) => items.join(" ").length);
onWords("Array sort, strings", (items) => items.toSorted()[1].length);
onWords("Array includes, strings", (items) => Number(items.includes("absent")));
onWords("String localeCompare", (items) => items.filter((item) => item.localeCompare("word5") < 0).length);
onWords("Set, strings", (items) => count(new Set(items)));
onWords(
  "Object.fromEntries, entries",
  (items) => Object.entries(Object.fromEntries(items.map((item) => [item, 1]))).length,
);
onWords(
  "Object spread",
  (items) => items.map((name) => ({ name, size: 1 })).map((item) => ({ ...item, size: 2 })).length,
);
onWords(
  "JSON round trip",
  (items) => (JSON.parse(JSON.stringify(items.map((name) => ({ name, size: 1.5 })))) as unknown[]).length,
);
onWords("structuredClone", (items) => structuredClone(items.map((name) => ({ name }))).length);
onWords("String +=", (items) => {
  const holder = { text: "" };
  for (const item of items) holder.text += item;
  return holder.text.indexOf("!");
});
onWords("String prepend", (items) => items.reduce((all, item) => item + all, "").indexOf("!"));
onWords("String wrap", (items) =>
  items
    .slice(0, 10000)
    .reduce((all, item) => `(${all} ${item})`, "")
    .indexOf("!"),
);
onWords("String padStart", (items) => items.map((item) => item.padStart(12, ".")).length);
onText("String slice, consuming", (subject) => {
  let steps = 0;
  for (let rest = subject; rest !== ""; rest = rest.slice(1)) steps++;
  return steps;
});
onText("String iteration", (subject) => count(subject));
onText("String indexOf", (subject) => subject.indexOf("dolor sat"));
onText("String lastIndexOf", (subject) => subject.lastIndexOf("dolor sat"));
onText("String split", (subject) => subject.split(" ").length);
onText("String replaceAll", (subject) => subject.replaceAll("or", "and").indexOf("!"));
onText("String toUpperCase", (subject) => subject.toUpperCase().length);
onText("String normalize", (subject) => `${subject}é`.normalize("NFD").length);
onText("String repeat", (subject) => "ab".repeat(subject.length).indexOf("!"));
onText("RegExp test", (subject) => Number(/\d+px|dolor sat/.test(subject)));
onText("RegExp replace", (subject) => subject.replace(/(\w+), (\w+)/g, "$2 $1").length);
onText("RegExp replace, callback", (subject) => subject.replace(/\b\w/g, (letter) => letter.toUpperCase()).length);
onText("RegExp matchAll", (subject) => count(subject.matchAll(/[a-z]+/gi)));
onText("RegExp split", (subject) => subject.split(/[\s,]+/).length);
onText("UTF-8 round trip", (subject) => new TextDecoder().decode(new TextEncoder().encode(`${subject}→`)).length);
onText("encodeURIComponent", (subject) => encodeURIComponent(subject).length);
onText("Base64", (subject) => Buffer.from(subject).toString("base64").length);

// What Linux tells through /proc.

import { decodeUtf8 } from "../../system/bytes.ts";
import { readBytes } from "../fs/descriptors.ts";

export function linuxFact(name: string): string {
  return decodeUtf8(readBytes(`/proc/${name}`)).trim();
}

/** The bytes that a line such as "MemTotal: 12 kB" stands for. */
export function linuxKilobytes(name: string, label: string): number {
  const text = linuxFact(name);
  return Number.parseInt(text.slice(text.indexOf(`${label}:`) + label.length + 1), 10) * 1024;
}

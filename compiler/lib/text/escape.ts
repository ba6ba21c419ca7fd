// The old functions that write a code unit as %XX or %uXXXX. Packages still get UTF-8 with them.
import type { AsString } from "../intrinsics.ts";

function escapeUnit(unit: string): string {
  const digits = unit.charCodeAt(0).toString(16).toUpperCase();
  return digits.length > 2 ? `%u${digits.padStart(4, "0")}` : `%${digits.padStart(2, "0")}`;
}

export function escape(text: AsString): string {
  return text.replace(/[^\w@*+./-]/g, escapeUnit);
}

export function unescape(text: AsString): string {
  return text.replace(/%(?:u[\da-fA-F]{4}|[\da-fA-F]{2})/g, (found: string) =>
    String.fromCharCode(Number.parseInt(found.slice(found.length > 3 ? 2 : 1), 16)),
  );
}

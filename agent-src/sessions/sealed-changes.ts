// A change to a file that holds a key must be kept for /undo, and yet the key must stay out of the database, which
// people copy and share. So such a change is encrypted, and its own key is a file in ~/.codeosx/undo-keys. Neither
// tells anything without the other. That key is a hash of the file's whole contents: it needs no source of randomness,
// which Mac OS X 10.0 may lack, and to guess it is to guess the secret.

import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { encodeUtf8 } from "tsc2c:bytes";
import { Sha256, seal, unseal } from "tsc2c:crypto";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../config/state-folder.ts";
import { codeOf } from "../errors.ts";
import { writeDurably } from "../files/drafts.ts";
import type { Store } from "./store.ts";

const NONCE_BYTES = 12;

function keyFile(store: Store, name: string): string {
  return join(dirname(store.path), "undo-keys", name);
}

function nonceOf(side: number): Uint8Array {
  return new Uint8Array(NONCE_BYTES).fill(side);
}

/** `name` and `contents` identify the change, and so one key never meets two different texts. */
export function sealSides(store: Store, name: string, contents: Uint8Array[], sides: Uint8Array[]): Uint8Array[] {
  const hash = new Sha256().update(encodeUtf8(name));
  for (const bytes of contents) hash.update(bytes);
  const key = hash.digest();
  const file = keyFile(store, name);
  mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  writeDurably(file, "w", PRIVATE_FILE, key);
  return sides.map((bytes, side) => seal(key, nonceOf(side), bytes));
}

export function openSides(store: Store, name: string, sides: Uint8Array[]): Uint8Array[] {
  const file = keyFile(store, name);
  let key: Uint8Array;
  try {
    key = readFileSync(file);
  } catch (error) {
    throw new Error(`its record is encrypted, and the key in ${dirname(file)} cannot be read (${codeOf(error)})`);
  }
  return sides.map((bytes, side) => {
    const plain = unseal(key, nonceOf(side), bytes);
    if (plain === undefined) throw new Error("its record is damaged");
    return plain;
  });
}

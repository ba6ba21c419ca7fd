// Feeds the parsers that face the network with the inputs that standard input lists, and prints each one's verdict.
import { readFileSync } from "node:fs";
import { concatBytes, decodeHex, decodeLatin1 } from "tsc2c:bytes";
import type { SystemError } from "tsc2c:io";
import { ResponseParser } from "../../../../compiler/lib/net/http/response-parser.ts";
import { verifyChain } from "../../../../compiler/lib/net/tls/verify.ts";

function parseResponse(bytes: Uint8Array, step: number): string {
  const parser = new ResponseParser("GET");
  for (let at = 0; at < bytes.length; at += step) parser.accept(bytes.subarray(at, at + step));
  parser.accept(undefined);
  return JSON.stringify([parser.status, [...parser.toHeaders()], decodeLatin1(concatBytes(parser.body))]);
}

function verdictOn(bytes: Uint8Array): string {
  try {
    if (process.argv[2] === "response") return parseResponse(bytes, Number(process.argv[3]));
    verifyChain(concatBytes([Uint8Array.of(bytes.length >> 8, bytes.length), bytes]), "localhost");
    return "accepted";
  } catch (error) {
    return (error as SystemError).code ?? `${error}`;
  }
}

for (const line of readFileSync(0, "latin1").split("\n")) console.log(verdictOn(decodeHex(line)));

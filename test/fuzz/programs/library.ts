// The parsers of the standard library.
import { concatBytes, decodeLatin1 } from "tsc2c:bytes";
import { SystemError } from "tsc2c:io";
import { limitBacktracking } from "tsc2c:limits";
import { RequestParser } from "../../../compiler/lib/net/http/request-parser.ts";
import { ResponseParser } from "../../../compiler/lib/net/http/response-parser.ts";
import { Certificate } from "../../../compiler/lib/net/tls/certificate.ts";
import { allowRefusal, ensure, fuzz, readDnsReply, splitFirstLine, textOf } from "./fuzz.ts";

function json(bytes: Uint8Array): void {
  let value: unknown;
  try {
    value = JSON.parse(textOf(bytes));
  } catch (error) {
    allowRefusal(error);
    return;
  }
  const printed = JSON.stringify(value);
  ensure(JSON.stringify(JSON.parse(printed)) === printed, "printed JSON reads back the same");
}

function parseResponse(bytes: Uint8Array, step: number): string {
  const parser = new ResponseParser("GET");
  try {
    for (let at = 0; at < bytes.length; at += step) parser.accept(bytes.subarray(at, at + step));
    parser.accept(undefined);
  } catch (error) {
    if (error instanceof SystemError) return error.code;
    throw error;
  }
  return `${parser.status} ${[...parser.toHeaders()].join()} ${decodeLatin1(concatBytes(parser.body))}`;
}

function http(bytes: Uint8Array): void {
  ensure(parseResponse(bytes, bytes.length) === parseResponse(bytes, 3), "splitting a response changes nothing");
}

/** Describes each request of a connection, and then what ended it. */
function parseRequests(bytes: Uint8Array, step: number): string {
  let parser = new RequestParser(1024, 256);
  let seen = "";
  try {
    for (let at = 0; at < bytes.length; ) {
      at = parser.parse(bytes.subarray(0, at + step), at);
      if (!parser.isComplete()) continue;
      const { method, target, rawHeaders, rawTrailers } = parser;
      const body = decodeLatin1(concatBytes(parser.body));
      const stated = parser.header("content-length");
      const head = `${method} ${target} ${rawHeaders} ${rawTrailers}`;
      ensure(!/[\0\r\n]/.test(head), "a head holds no line break");
      ensure(body.length <= 256, "a body keeps to its limit");
      if (parser.header("transfer-encoding") !== undefined) ensure(stated === undefined, "a body is framed in one way");
      else ensure(body.length === Number(stated ?? 0), "a body has its stated length");
      seen += `${head} ${body} ${at}\n`;
      parser = new RequestParser(1024, 256);
    }
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
    return `${seen}refused`;
  }
  return seen;
}

function request(bytes: Uint8Array): void {
  ensure(parseRequests(bytes, bytes.length) === parseRequests(bytes, 1), "splitting requests changes nothing");
}

/** The input is flags, a pattern and a subject, a line each. */
function regexp(bytes: Uint8Array): void {
  const [flags, rest] = splitFirstLine(textOf(bytes));
  const [source, subject] = splitFirstLine(rest);
  limitBacktracking(2000);
  try {
    const pattern = new RegExp(source, flags);
    const match = pattern.exec(subject);
    ensure(match === null || subject.startsWith(match[0], match.index), "a match is part of the subject");
    subject.slice(0, 40).replace(pattern, "$1$<n>").split(pattern, 5);
  } catch (error) {
    // The limit on backtracking throws a RangeError.
    if (!(error instanceof RangeError)) allowRefusal(error);
  }
}

function url(bytes: Uint8Array): void {
  const [text, base] = splitFirstLine(textOf(bytes));
  try {
    if (!URL.canParse(text, base || undefined)) return;
  } catch (error) {
    allowRefusal(error);
    return;
  }
  const { href } = new URL(text, base || undefined);
  ensure(new URL(href).href === href, "a printed URL reads back the same");
}

function certificate(bytes: Uint8Array): void {
  try {
    new Certificate(bytes);
  } catch (error) {
    allowRefusal(error);
  }
}

/** The input is two numbers, a line each. Every operation is checked by another that undoes it. */
function bigint(bytes: Uint8Array): void {
  let numbers: bigint[];
  try {
    numbers = splitFirstLine(textOf(bytes)).map((text) => BigInt(text));
  } catch (error) {
    allowRefusal(error);
    return;
  }
  const count = BigInt.asUintN(12, numbers[1]);
  const [a, b] = [numbers[0] ** ((count % 5n) + 1n), numbers[1]];
  ensure(BigInt(`${a}`) === a && BigInt(`0o${(a * a).toString(8)}`) === a * a, "digits read back the same");
  ensure((a + b) * (a - b) === a * a - b * b, "a difference of squares has its factors");
  ensure(b === 0n || ((a / b) * b + (a % b) === a && (a % b) ** 2n < b * b), "division leaves a smaller remainder");
  ensure((a & b) + (a | b) === a + b && (a ^ b) === (a | b) - (a & b), "the bitwise operators agree with sums");
  ensure(((a >> count) << count) + BigInt.asUintN(Number(count), a) === a, "a shift drops only the low bits");
  ensure(Math.sign(Number(a) - Number(b)) !== (a < b ? 1 : -1), "rounding keeps the order");
}

await fuzz({ json, bigint, http, request, dns: () => readDnsReply(), regexp, url, certificate });

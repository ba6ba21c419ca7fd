// Each reader of input, with the shapes that it is timed on. Without arguments this lists them, and with a shape's name
// and a size it prints the milliseconds of CPU that reading took.
import { concatBytes, encodeLatin1, encodeUtf8 } from "tsc2c:bytes";
import { parseAuthority, parseChallenge } from "../../../agent-src/features/mcp/oauth/documents.ts";
import { Disk } from "../../../agent-src/files/disk.ts";
import { plistToXml } from "../../../agent-src/formats/plist.ts";
import { encodePng } from "../../../agent-src/formats/png.ts";
import { listResources } from "../../../agent-src/formats/resources.ts";
import { decodeTiff } from "../../../agent-src/formats/tiff.ts";
import { parseEnvelope, parsePrompt } from "../../../agent-src/front-ends/acp/input.ts";
import { parseUserMessage } from "../../../agent-src/front-ends/cli/streamed-input.ts";
import { LineSplitter } from "../../../agent-src/net/lines.ts";
import { findCatastrophe } from "../../../agent-src/permissions/catastrophic.ts";
import { CommandPattern } from "../../../agent-src/permissions/command-pattern.ts";
import { CommandSurvey } from "../../../agent-src/permissions/command-survey.ts";
import { ReplyBuilder } from "../../../agent-src/providers/anthropic/reply.ts";
import { CHAT } from "../../../agent-src/providers/openai/chat.ts";
import type { ModelRequest } from "../../../agent-src/providers/provider.ts";
import { foreignSchema } from "../../../agent-src/schema/foreign.ts";
import { ForeignValidator } from "../../../agent-src/schema/foreign-validator.ts";
import { splitFrontMatter } from "../../../agent-src/text/front-matter.ts";
import { RequestParser } from "../../../compiler/lib/net/http/request-parser.ts";

/** Makes an input of a size, and gives the work of reading it. */
type Shape = (n: number) => () => unknown;

const shapes = new Map<string, { size: number; make: Shape }>();

function add<T>(reader: string, read: (input: T) => unknown, inputs: [string, number, (n: number) => T][]): void {
  for (const [name, size, inputOf] of inputs) {
    const make: Shape = (n) => {
      const input = inputOf(n);
      return () => read(input);
    };
    shapes.set(`${reader}: ${name}`, { size, make });
  }
}

const list = <T>(n: number, item: (i: number) => T): T[] => Array.from({ length: n }, (_, i) => item(i));
const joined = (n: number, item: (i: number) => string, gap = ""): string => list(n, item).join(gap);

function piecesOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return list(Math.ceil(bytes.length / size), (i) => bytes.subarray(i * size, (i + 1) * size));
}

/** Big-endian numbers of `size` bytes each. */
function packed(size: number, values: number[]): Uint8Array {
  return new Uint8Array(size * values.length).map(
    (_, i) => values[Math.floor(i / size)] >>> (8 * (size - 1 - (i % size))),
  );
}

function shell(command: string): unknown {
  findCatastrophe(command, process.cwd(), "/home/user");
  const survey = new CommandSurvey(command, process.cwd(), new Disk(""), { HOME: "/home/user" });
  const rule = new CommandPattern("git push", true, {});
  return survey.steps.map((step) => [rule.restricts(step.words, command), survey.isReading(step)]);
}

add("command", shell, [
  ["here-document", 2000, (n) => `cat >f <<'END'\n${"a line of text\n".repeat(n)}END`],
  ["long word", 10_000, (n) => `perl -e "${"\\$a++;".repeat(n)}"`],
  ["many words", 2000, (n) => `wc ${joined(n, (i) => `f${i}.c`, " ")}`],
  ["many commands", 1000, (n) => "echo one; ".repeat(n)],
  ["pipeline", 1000, (n) => `${"sort -u | ".repeat(n)}cat`],
  ["wildcards, then output", 300, (n) => `${"ls *.x; ".repeat(n)}echo >f`],
  ["changes of folder", 20, (n) => joined(n, (i) => `cd d${i}; make; cd ..; `)],
  ["substitutions", 1000, (n) => `${"echo $(".repeat(n)}${")".repeat(n)}`],
  ["find's tests", 1000, (n) => `find . ${joined(n, (i) => `! -name x${i} `)}`],
  ["find's actions", 300, (n) => `find x ${"-exec wc {} \\; ".repeat(n)}`],
]);

add("front matter", (text: string) => splitFrontMatter(`---\n${text}\n---\nText`), [
  ["long", 2000, (n) => `description: >\n${"  Some words.\n".repeat(n)}`],
  ["quoted", 2000, (n) => `description: "${"Some words. ".repeat(n)}"`],
  ["many", 2000, (n) => joined(n, (i) => `k${i}: [a]\n`)],
  ["deep", 20, (n) => joined(n, (i) => `k${i}: ${"{a: ".repeat(60)}${"}".repeat(60)}\n`)],
  ["not YAML", 1500, (n) => joined(n, (i) => `k${i}: a: b\n`)],
  ["a rule of dashes", 2000, (n) => `description: a: b\n  ${"-".repeat(n)}`],
]);

function plistOf(objects: Uint8Array[]): Uint8Array {
  let end = 8;
  const offsets = objects.map(({ length }) => {
    end += length;
    return end - length;
  });
  const trailer = packed(4, [0, 0x404, 0, objects.length, 0, 0, 0, end]);
  return concatBytes([encodeLatin1("bplist00"), ...objects, packed(4, offsets), trailer]);
}

const counted = (kind: number, count: number, contents: Uint8Array): Uint8Array =>
  concatBytes([packed(1, [kind * 16 + 15, 0x12]), packed(4, [count]), contents]);
const arrayOf = (members: number[]): Uint8Array => counted(10, members.length, packed(4, members));

add("property list", plistToXml, [
  ["long", 400_000, (n) => plistOf([counted(4, n, new Uint8Array(n))])],
  ["many", 10_000, (n) => plistOf([arrayOf(list(n, (i) => i + 1)), ...list(n, (i) => packed(1, [0x11, i >> 8, i]))])],
  ["deep", 50, (n) => plistOf([arrayOf(list(n, () => 1)), ...list(90, (i) => arrayOf([i + 2])), arrayOf([])])],
]);

/** A grey image whose strips, of a row each, all lie at `strip`. */
function tiffOf(width: number, height: number, compression: number, strip: Uint8Array): Uint8Array {
  const entry = (tag: number, count: number, value: number): Uint8Array => packed(4, [tag * 65_536 + 4, count, value]);
  const table = 86;
  const offsets = packed(
    4,
    list(height, () => table + 4 * height),
  );
  const sizes = [entry(256, 1, width), entry(257, 1, height), entry(258, 1, 8), entry(278, 1, 1)];
  const rest = [entry(259, 1, compression), entry(273, height, table), packed(4, [0]), offsets, strip];
  return concatBytes([encodeLatin1("MM\0*\0\0\0\x08\0\x06"), ...sizes, ...rest]);
}

add("TIFF", (bytes: Uint8Array) => encodePng(decodeTiff(bytes).raster), [
  [
    "wide",
    6000,
    (n) =>
      tiffOf(
        n,
        20,
        1,
        packed(
          1,
          list(n, (i) => (i * i) % 251),
        ),
      ),
  ],
  ["many strips", 5000, (n) => tiffOf(16, n, 32_773, packed(1, [241, 7]))],
  ["strips of padding", 1000, (n) => tiffOf(16, n, 32_773, packed(1, [...list(n, () => 128), 241, 7]))],
]);

add("resource fork", listResources, [
  ["many", 6000, (n) => concatBytes([packed(2, [0, 0, 0, 0, ...list(8, () => 0), 28, 0, n]), new Uint8Array(12 * n)])],
]);

function acp(bytes: Uint8Array): unknown {
  const splitter = new LineSplitter(16 * 1024 * 1024);
  const lines = piecesOf(bytes, 4096).flatMap((piece) => splitter.push(piece));
  return lines.map((line) => parsePrompt(parseEnvelope(line).params));
}

const block = (text: string): string => `{"type":"text","text":"${text}"}`;
const promptOf = (blocks: string, more = "0"): string =>
  `{"id":1,"method":"session/prompt","params":{"prompt":[${blocks}],"_meta":${more}}}\n`;
const nested = (n: number): string => `${'{"a":'.repeat(n)}1${"}".repeat(n)}`;

add("ACP", (text: string) => acp(encodeUtf8(text)), [
  ["long", 100_000, (n) => promptOf(block("word ".repeat(n)))],
  ["many blocks", 100, (n) => promptOf(joined(n, () => block("word ".repeat(2000)), ","))],
  ["many messages", 2000, (n) => promptOf(block("Hi")).repeat(n)],
  ["deep", 1000, (n) => promptOf(block("Hi"), nested(n))],
]);

add("stream-json", (blocks: string) => parseUserMessage(`{"type":"user","message":{"content":[${blocks}]}}`), [
  ["long", 200_000, (n) => block("word ".repeat(n))],
  ["many", 20_000, (n) => joined(n, () => block("word"), ",")],
]);

add("OAuth challenge", parseChallenge, [
  ["long", 3000, (n) => `Bearer scope="${"a ".repeat(n)}"`],
  ["many", 600, (n) => `Bearer ${joined(n, (i) => `k${i}="v"`, ",")}`],
]);

const authorityOf = (more: string): string => `{"issuer":"i","code_challenge_methods_supported":["S256"],${more}}`;

add("OAuth metadata", (more: string) => parseAuthority(JSON.parse(authorityOf(more)), "i", false), [
  ["many scopes", 2500, (n) => `"scopes_supported":[${joined(n, (i) => `"s${i}"`, ",")}]`],
  ["many keys", 2000, (n) => joined(n, (i) => `"k${i}":1`, ",")],
]);

function textPieces(json: string): string[] {
  return list(Math.ceil(json.length / 20), (i) => JSON.stringify(json.slice(20 * i, 20 * i + 20)));
}

function anthropicCall(pieces: string[]): unknown {
  const reply = new ReplyBuilder(() => {});
  reply.accept('{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"t"}}');
  for (const piece of pieces)
    reply.accept(`{"type":"content_block_delta","index":0,"delta":{"partial_json":${piece}}}`);
  reply.accept('{"type":"content_block_stop","index":0}');
  reply.accept('{"type":"message_delta","delta":{"stop_reason":"tool_use"}}');
  return reply.finish();
}

/** Some servers give the name again with each piece. */
function chatCall(pieces: string[]): unknown {
  const reply = CHAT.collect({ emit: () => {} } as unknown as ModelRequest);
  for (const piece of pieces)
    reply.accept(`{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"name":"t","arguments":${piece}}}]}}]}`);
  reply.accept('{"choices":[{"finish_reason":"tool_calls"}]}');
  return reply.finish();
}

const CALLS: [string, number, (n: number) => string[]][] = [
  ["long", 1500, (n) => textPieces(JSON.stringify({ content: "if (a) { b(); }\n".repeat(n) }))],
  ["many", 1000, (n) => textPieces(JSON.stringify({ edits: list(n, (i) => ({ old_text: `${i}` })) }))],
  ["deep", 500, (n) => textPieces(nested(n))],
];
add("Anthropic's call", anthropicCall, CALLS);
add("Chat's call", chatCall, CALLS);

const namesOf = (n: number): string => joined(n, (i) => `"p${i}"`, ",");
const fieldsOf = (n: number, schema: (i: number) => string): string => joined(n, (i) => `"p${i}":${schema(i)}`, ",");
const objectOf = (n: number): string =>
  `{"properties":{${fieldsOf(n, () => '{"type":"string"}')}},"required":[${namesOf(n)}]}`;
const hanOf = (i: number): string => String.fromCharCode(0x4e00 + i);

add("tool's schema", (text: string) => foreignSchema(JSON.parse(text)), [
  ["many properties", 1000, objectOf],
  ["long enum", 10_000, (n) => `{"properties":{"a":{"enum":[${namesOf(n)}]}}}`],
  ["deep", 500, (n) => `${'{"properties":{"a":'.repeat(n)}{}${"}}".repeat(n)}`],
  ["branches", 1000, (n) => `{"anyOf":[${objectOf(n)},${objectOf(n)}]}`],
  [
    "references",
    100,
    (n) => `{"$defs":{"a":${objectOf(n)}},"properties":{${fieldsOf(n, () => '{"$ref":"#/$defs/a"}')}}}`,
  ],
  [
    "moved references",
    1000,
    (n) => `{"allOf":[${objectOf(n)}],"$defs":{${fieldsOf(n, (i) => `{"$ref":"#/allOf/0/properties/p${i}"}`)}}}`,
  ],
  ["keys in Chinese", 300, (n) => `{"properties":{${joined(n, (i) => `"${hanOf(i)}":{}`, ",")}}}`],
]);

add(
  "answer's schema",
  ([schema, value]: string[]) => new ForeignValidator(JSON.parse(schema)).findMismatch(JSON.parse(value)),
  [
    ["many properties", 250, (n) => [objectOf(n), `{${fieldsOf(n, () => '"a"')}}`]],
    ["many items", 2000, (n) => ['{"uniqueItems":true,"items":{"pattern":"^p"}}', `[${namesOf(n)}]`]],
    ["items of an enum", 300, (n) => [`{"items":{"enum":[${namesOf(n)}]}}`, `[${namesOf(n)}]`]],
  ],
);

function request(pieces: Uint8Array[]): void {
  let parser = new RequestParser(16_384, 128 * 1024 * 1024);
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      at = parser.parse(piece, at);
      parser.body = [];
      if (parser.isComplete()) parser = new RequestParser(16_384, 128 * 1024 * 1024);
    }
  }
}

const sent = (text: string, size: number): Uint8Array[] => piecesOf(encodeLatin1(text), size);

add("HTTP request", request, [
  ["long head, by the byte", 1600, (n) => sent(`GET /${"a".repeat(n)} HTTP/1.1\r\n\r\n`, 1)],
  ["many headers", 130, (n) => sent(`GET / HTTP/1.1\r\n${"Cookie: a\r\n".repeat(n)}\r\n`, 4096)],
  [
    "many chunks",
    20_000,
    (n) => sent(`PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n${"1\r\na\r\n".repeat(n)}`, 4096),
  ],
  ["many requests", 5000, (n) => sent("GET / HTTP/1.1\r\nHost: a\r\n\r\n".repeat(n), 4096)],
]);

const bigOf = (digits: number): bigint => BigInt(`0x${"9e3779b1".repeat(digits / 10)}`);

add("BigInt", (text: string) => BigInt(text), [["parsing", 30_000, (n) => "1234567891".repeat(n / 10)]]);
add("BigInt", (value: bigint) => value.toString(), [["printing", 30_000, bigOf]]);
add("BigInt", (value: bigint) => BigInt(`0x${value.toString(16)}`), [["hexadecimal", 300_000, bigOf]]);
add("BigInt", (value: bigint) => (value * value) / (value + 1n), [["arithmetic", 30_000, bigOf]]);

add("pattern", (source: string) => new RegExp(source).test("no such word"), [
  ["long", 10_000, (n) => "a\\d".repeat(n)],
  ["many words", 2000, (n) => joined(n, (i) => `w${i}`, "|")],
  ["deep", 200, (n) => `${"(?:a".repeat(n)}${")?".repeat(n)}`],
  ["many groups", 1000, (n) => "(a+)b".repeat(n)],
  ["many names", 300, (n) => joined(n, (i) => `(?<n${i}>w${i})`, "|")],
  ["long class", 1000, (n) => `[${joined(n, (i) => hanOf(2 * ((i * 7919) % n)))}]`],
]);

add("literal", (text: string) => [/^(?:(\w+) )*$/.test(text), /\w+@\w+/.test(text), text.replace(/\s+/g, "")], [
  ["many words", 20_000, (n) => "word ".repeat(n)],
  ["long word", 100_000, (n) => "w".repeat(n)],
]);

const chosen = shapes.get(process.argv.at(2) ?? "");
if (chosen === undefined) for (const [name, { size }] of shapes) console.log(`${name}\t${size}`);
else {
  const read = chosen.make(Number(process.argv[3]));
  const start = process.cpuUsage();
  let outcome = "";
  try {
    read();
  } catch (error) {
    outcome = `${error}`;
  }
  const { user, system } = process.cpuUsage(start);
  console.log(`${(user + system) / 1000}\t${outcome}`);
}

// The parsers that face the network, on altered input. The long run adds the sanitizers.
import { X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import { expect, test } from "vitest";
import { buildProgram, isSoak, run } from "../support/index.ts";
import { authority, serverIdentity } from "./support/certificates.ts";
import { trusting } from "./support/network.ts";

async function verdicts(args: string[], inputs: Buffer[], env = {}): Promise<string[]> {
  const program = await buildProgram("test/system/programs/own/parsers.ts", { sanitize: isSoak });
  const input = inputs.map((bytes) => bytes.toString("hex")).join("\n");
  const { stdout, stderr } = await run(program, args, { input, env });
  expect(stderr).toBe("");
  const lines = stdout.trimEnd().split("\n");
  expect(lines).toHaveLength(inputs.length);
  return lines;
}

/** Every copy with one byte dropped, or changed to one of `values`. */
function alterations(original: Buffer, values: number[]): Buffer[] {
  return [...original].flatMap((byte, at) => [
    Buffer.concat([original.subarray(0, at), original.subarray(at + 1)]),
    ...values.filter((value) => value !== byte).map((value) => Buffer.from(original.with(at, value))),
  ]);
}

test("every built-in authority is found by its name", async () => {
  const found = await verdicts(
    ["chain"],
    rootCertificates.map((pem) => new X509Certificate(pem).raw),
  );
  // A root is no server, so each is refused, but only once its key has been looked up.
  expect(found.filter((code) => !/^CERT_(NAME_MISMATCH|INVALID|HAS_EXPIRED)$/.test(code))).toEqual([]);
});

test("no certificate is accepted with signed bytes altered", async () => {
  const root = authority("Root", { key: "RSA-2048" });
  const { raw } = new X509Certificate(serverIdentity(root).cert);
  // The 256 bytes of the signature are all alike to a parser.
  const altered = alterations(raw, [0, 0x84, 0xff]).slice(0, -4 * 240);
  const [original, ...others] = await verdicts(["chain"], [raw, ...altered], trusting(root));
  expect(original).toBe("accepted");
  const accepted = altered.filter((_, index) => !others[index].startsWith("CERT_"));
  const places = accepted.map((bytes) => bytes.findIndex((byte, at) => byte !== raw[at]));
  // Nothing signs or reads the NULL that follows the name of the signature's algorithm.
  const unsigned = raw.lastIndexOf("050003820101", undefined, "hex");
  expect(places.filter((at) => at !== unsigned && at !== unsigned + 1)).toEqual([]);
});

test("an altered response has one meaning or one fault, however it is split", async () => {
  const inputs = [
    "HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 200 OK\r\na: b\r\n c\r\ntransfer-encoding: chunked\r\n\r\n3;x\r\nabc\r\n0\r\nd: e\r\n\r\n",
    "HTTP/1.0 404 Not Found\r\ncontent-length: 12\r\n\r\nnothing here",
  ].flatMap((text) => alterations(Buffer.from(text), [0, 10, 13, 32, 48, 58, 102, 255]));
  const whole = await verdicts(["response", "1000"], inputs);
  expect(await verdicts(["response", "1"], inputs)).toEqual(whole);
  expect(whole.filter((verdict) => !/^(\[\d{3},|ERR_HTTP_PROTOCOL$|ECONNRESET$)/.test(verdict))).toEqual([]);
});

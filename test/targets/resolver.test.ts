// The SDK's resolver against dnsmasq, which listens on loopback and has no upstream server.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { execa, type ResultPromise } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findProgram, searchPath } from "../../compiler/link/tools.ts";
import { canSimulate, run, scratchDirectory } from "../support/index.ts";
import { buildC } from "./c-programs.ts";

const MANY = Array.from({ length: 60 }, (_, index) => `127.1.0.${index + 1}`);
const [REAL, SILENT, HOSTILE, ABSENT] = ["127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.4"];

describe.skipIf(!canSimulate)("the resolver", () => {
  const silent = createSocket("udp4");
  const hostile = createSocket("udp4");
  let port: number;
  let server: ResultPromise;

  beforeAll(async () => {
    await once(silent.bind(0, SILENT), "listening");
    port = silent.address().port;
    await once(hostile.bind(port, HOSTILE), "listening");
    const records = ["--host-record=www.example.test,127.2.0.1", ...MANY.map((ip) => `--host-record=many.test,${ip}`)];
    server = execa(
      findProgram("dnsmasq", [...searchPath(), "/usr/sbin"]),
      [
        ...["--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--local=/#/", "--bind-interfaces"],
        ...[`--listen-address=${REAL}`, `--port=${port}`, ...records],
        ...["--cname=first.test,second.test", "--cname=second.test,www.example.test"],
      ],
      { reject: false },
    );
    await once(server.stderr, "data");
  });

  afterAll(() => {
    server?.kill();
    silent.close();
    hostile.close();
  });

  async function resolve(names: string[], files: Record<string, string>, arch = "ppc") {
    const env = { TSC2C_SIM_ETC: scratchDirectory(files), TSC2C_SIM_DNS_PORT: String(port) };
    const steps = names.map((name) => `resolve,${name}`);
    return (await run(await buildC("tool", arch), steps, { env })).stdout.trimEnd().split("\n");
  }

  const using = (...servers: string[]) => ({ "resolv.conf": servers.map((ip) => `nameserver ${ip}\n`).join("") });

  test.each(["ppc", "i386", "x86_64"])("finds names and follows aliases on %s", async (arch) => {
    const found = await resolve(["www.example.test", "FIRST.test.", "absent.test"], using(REAL), arch);
    expect(found).toEqual(["127.2.0.1", "127.2.0.1", "none"]);
  });

  test("repeats a truncated query over TCP", async () => {
    const addresses = (await resolve(["many.test"], using(REAL)))[0].split(" ");
    expect(addresses).toHaveLength(16);
    expect(MANY).toEqual(expect.arrayContaining(addresses));
  });

  test("moves on from a silent server and from one that is not running", async () => {
    expect(await resolve(["first.test"], using(SILENT, ABSENT, REAL))).toEqual(["127.2.0.1"]);
  });

  test("tries the search domains", async () => {
    const files = {
      "resolv.conf": `# made by configd\r\nsearch other.test example.test\r\nnameserver ::1\r\nnameserver ${REAL}`,
    };
    expect(await resolve(["www", "www."], files)).toEqual(["127.2.0.1", "none"]);
  });

  test("needs no server for numbers, the hosts file or bad names", async () => {
    const hosts = "::1 mine\n127.3.0.1 other MINE # ghost\n127.3.0.2\tmine\r\n";
    const found = await resolve(["127.9.8.7", "mine", "localhost", "ghost", "a..b", "x".repeat(300), ""], { hosts });
    expect(found).toEqual(["127.9.8.7", "127.3.0.1 127.3.0.2", "127.0.0.1", "none", "none", "none", "none"]);
  });

  test("ignores a reply with the wrong number, and leaves a server whose reply is malformed", async () => {
    hostile.on("message", (query, peer) => {
      const header = Buffer.from(query).fill(0x80, 2, 3).fill(1, 7, 8);
      const forged = Buffer.concat([header, Buffer.of(0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 6, 6, 6)]);
      forged[0] ^= 1;
      hostile.send(forged, peer.port, peer.address);
      const nameThatPointsToItself = Buffer.of(0xc0, query.length);
      hostile.send(Buffer.concat([header, nameThatPointsToItself]), peer.port, peer.address);
    });
    expect(await resolve(["www.example.test"], using(HOSTILE, REAL))).toEqual(["127.2.0.1"]);
  });
});

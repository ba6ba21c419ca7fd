// nginx and tinyproxy, each on a port of loopback with its files in a scratch folder, until the end of the test.
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { cleanEnvironment, scratchDirectory } from "../../support/index.ts";
import type { Identity } from "./certificates.ts";

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

/** `files` gives the contents of the folder that the command runs in. */
async function startDaemon([file, ...args]: string[], files: (port: number) => Record<string, string>) {
  const port = await freePort();
  const env = cleanEnvironment({ PATH: `${process.env.PATH}:/usr/sbin` });
  const daemon = execa(file, args, { cwd: scratchDirectory(files(port)), env, extendEnv: false, reject: false });
  onTestFinished(() => void daemon.kill("SIGKILL"));
  let failure: string | undefined;
  daemon.then(({ message }) => {
    failure = message ?? `${file} has ended`;
  });
  while (!(await isListening(port))) {
    if (failure) throw new Error(failure);
    await sleep(20);
  }
  return port;
}

/** Presents the certificates in the order given. `directives` go in the server block. Returns the origin. */
export async function startNginx(chain: Identity[], directives: string, files: Record<string, string> = {}) {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const port = await startDaemon(["nginx", "-p", ".", "-c", "config", "-e", "stderr"], (port) => ({
    ...files,
    chain: chain.map((identity) => identity.cert).join(""),
    key: chain[0].key,
    config: `daemon off; master_process off; pid pid; events {}
      http {
        access_log off; ${temporary.join(" ")}
        server { listen 127.0.0.1:${port} ssl; ssl_certificate chain; ssl_certificate_key key; root .; ${directives} }
      }`,
  }));
  return `https://127.0.0.1:${port}`;
}

/** Returns its host and port. */
export async function startTinyproxy(...directives: string[]): Promise<string> {
  const port = await startDaemon(["tinyproxy", "-d", "-c", "config"], (port) => ({
    config: [`Port ${port}`, "Listen 127.0.0.1", "Allow 127.0.0.1", "LogLevel Critical", ...directives, ""].join("\n"),
  }));
  return `127.0.0.1:${port}`;
}

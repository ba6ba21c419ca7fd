import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "../../support/scratch.ts";

export interface Identity {
  key: string;
  /** The server's certificate, then the intermediate's. */
  cert: string;
  /** The path of the root's certificate, for SSL_CERT_FILE. */
  rootFile: string;
}

export interface IdentityOptions {
  /** "ecdsa" is the real service's shape: P-256 certificates under a P-384 root. */
  kind?: "ecdsa" | "rsa";
  name?: string;
  /** Days from now. */
  validFrom?: number;
  validUntil?: number;
}

const CONFIG = `
[ca]
default_ca = authority
[authority]
database = index
new_certs_dir = issued
rand_serial = yes
unique_subject = no
policy = anything
[anything]
commonName = supplied
[issuer]
basicConstraints = critical,CA:TRUE
keyUsage = critical,keyCertSign
[server]
basicConstraints = CA:FALSE
extendedKeyUsage = serverAuth
subjectAltName = DNS:`;

function stamp(days: number): string {
  return `${new Date(Date.now() + days * 86_400_000).toISOString().replace(/\D/g, "").slice(0, 14)}Z`;
}

/** Makes a root, an intermediate and a server certificate with the openssl command. */
export function makeIdentity(options: IdentityOptions = {}): Identity {
  const { kind = "ecdsa", name = "localhost", validFrom = -1, validUntil = 30 } = options;
  const cwd = scratchDirectory({ index: "" });
  mkdirSync(join(cwd, "issued"));
  writeFileSync(join(cwd, "config"), `${CONFIG}${name}\n`);
  const openssl = (command: string) => execFileSync("openssl", command.split(" "), { cwd, stdio: "pipe" });
  const issue = (subject: string, issuer: string, curve: string, from: number, until: number) => {
    const key = kind === "rsa" ? "rsa:2048" : `ec -pkeyopt ec_paramgen_curve:${curve}`;
    openssl(`req -new -nodes -newkey ${key} -keyout ${subject}.key -out ${subject}.csr -subj /CN=test-${subject}`);
    const signer = subject === issuer ? "-selfsign" : `-cert ${issuer}.pem`;
    const [digest, extensions] = subject === "server" ? ["sha256", "server"] : ["sha384", "issuer"];
    openssl(
      `ca -batch -notext -config config ${signer} -keyfile ${issuer}.key -in ${subject}.csr -out ${subject}.pem ` +
        `-md ${digest} -extensions ${extensions} -startdate ${stamp(from)} -enddate ${stamp(until)}`,
    );
  };
  issue("root", "root", "P-384", -100, 100);
  issue("intermediate", "root", "P-256", -100, 100);
  issue("server", "intermediate", "P-256", validFrom, validUntil);
  const read = (file: string) => readFileSync(join(cwd, file), "utf8");
  return {
    key: read("server.key"),
    cert: read("server.pem") + read("intermediate.pem"),
    rootFile: join(cwd, "root.pem"),
  };
}

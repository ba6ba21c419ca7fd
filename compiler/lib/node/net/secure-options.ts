// A certificate is always verified, so the options that would change how are refused rather than ignored.

import { concatBytes } from "../../system/bytes.ts";
import { bytesOf } from "../encodings.ts";
import { refuseOption } from "../unsupported-option.ts";
import type { Socket, SocketOptions } from "./socket.ts";

type Pem = string | Uint8Array;

export interface SecureOptions extends SocketOptions {
  socket?: Socket;
  servername?: string;
  ca?: Pem | Pem[];
  rejectUnauthorized?: boolean;
  minVersion?: string;
  cert?: unknown;
  pfx?: unknown;
  crl?: unknown;
  secureContext?: unknown;
  checkServerIdentity?: unknown;
}

export function checkSupported(options: SecureOptions): void {
  refuseOption("rejectUnauthorized: false", options.rejectUnauthorized === false);
  refuseOption('minVersion: "TLSv1.3"', options.minVersion === "TLSv1.3");
  refuseOption("cert", options.cert);
  refuseOption("pfx", options.pfx);
  refuseOption("crl", options.crl);
  refuseOption("secureContext", options.secureContext);
  refuseOption("checkServerIdentity", options.checkServerIdentity);
}

export function authoritiesOf({ ca }: SecureOptions): Uint8Array | undefined {
  if (ca === undefined || ca === null) return undefined;
  return concatBytes((Array.isArray(ca) ? ca : [ca]).map((each) => bytesOf(each, undefined)));
}

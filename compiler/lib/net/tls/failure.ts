// Puts BearSSL's BR_ERR_ numbers into words.

import { SystemError } from "../../system/errors.ts";

const RECEIVED_ALERT = 256;

function describe(number: number): string {
  switch (number) {
    case 3:
    case 6:
    case 9:
      return "the server does not speak TLS 1.2 on that port (should the address start with http://?)";
    case RECEIVED_ALERT + 70:
      return "the server refuses TLS 1.2, the only version supported here; it may offer only TLS 1.3";
    case 4:
    case 5:
    case 7:
    case RECEIVED_ALERT + 20:
      return "data was damaged on the way";
    case 23:
    case 50:
      return "the server's certificates exceed 32 KB, or its RSA key 4096 bits";
    case 27:
      return "the server's signature does not match its certificate";
    case RECEIVED_ALERT + 40:
    case RECEIVED_ALERT + 71:
      return "the server accepts none of the ciphers offered (TLS 1.2 with ECDHE and ChaCha20-Poly1305 or AES-GCM), or wants a client certificate";
    case RECEIVED_ALERT + 112:
      return "the server does not know that host name";
  }
  if (number >= 32 && number < 64)
    return `the server's certificate is malformed or has an unsupported key (BearSSL error ${number})`;
  const isAlert = number >= RECEIVED_ALERT && number < 2 * RECEIVED_ALERT;
  return isAlert ? `the server sent alert ${number - RECEIVED_ALERT}` : `BearSSL error ${number}`;
}

/** A fault after the handshake is that of one connection, which a caller may try again like any that broke. */
export function tlsFailure(host: string, number: number, isEstablished: boolean): SystemError {
  return new SystemError(isEstablished ? "ECONNRESET" : "ERR_TLS", `TLS with ${host} failed: ${describe(number)}`);
}

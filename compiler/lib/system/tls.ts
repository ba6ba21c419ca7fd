// tsc2c:tls: a TLS 1.2 client over any stream.

import { TLS_CHAIN, TLS_PLAINTEXT, TLS_RECORDS, TLS_SESSION } from "../constants.ts";
import type { Handle } from "../intrinsics.ts";
import { parseAddress } from "../net/address.ts";
import { authorityFile, parseCertificates } from "../net/tls/authorities.ts";
import type { Certificate } from "../net/tls/certificate.ts";
import { tlsFailure } from "../net/tls/failure.ts";
import { verifyChain } from "../net/tls/verify.ts";
import { concatBytes, decodeLatin1, lowerAscii } from "./bytes.ts";
import { SystemError } from "./errors.ts";
import type { Stream } from "./io.ts";
import * as engine from "./native/tls.ts";
import { randomBytes } from "./random.ts";

export { useChainFile } from "../net/tls/proofs.ts";

const SEED_SIZE = 32;
const MOST_SESSIONS = 32;
const NOTHING = new Uint8Array(0);
/** RFC 5246's suggestion. Resuming shows no certificate, so this also bounds how long an expired one is relied on. */
const SESSION_LIFETIME_MS = 24 * 3_600_000;

/** Sessions whose certificates were good, by host and port. */
const sessions = new Map<string, { parameters: Uint8Array; verifiedMs: number }>();

export class TlsStream implements Stream {
  /** Whether an earlier session was taken up, which saves the key exchange. */
  resumed = true;
  private readonly transport: Stream;
  private readonly host: string;
  private readonly sessionKey: string;
  private readonly engine: Handle;
  private incoming: Uint8Array = NOTHING;
  private consumed = 0;
  private isEstablished = false;
  private isClosed = false;

  constructor(transport: Stream, host: string, sessionKey: string) {
    const earlier = sessions.get(sessionKey);
    const isFresh = earlier !== undefined && Math.abs(Date.now() - earlier.verifiedMs) < SESSION_LIFETIME_MS;
    this.sessionKey = sessionKey;
    this.transport = transport;
    this.host = host;
    this.engine = engine.ts_tls_new(
      parseAddress(host) === undefined ? host : undefined,
      randomBytes(SEED_SIZE),
      isFresh ? earlier.parameters : NOTHING,
    );
  }

  get cipher(): string {
    const suite = engine.ts_tls_suite(this.engine);
    if (suite >> 8 === 0xcc) return "ChaCha20-Poly1305";
    return suite === 0xc02b || suite === 0xc02f ? "AES-128-GCM" : "AES-256-GCM";
  }

  async handshake(authorities: Certificate[] | undefined): Promise<void> {
    while (!this.isEstablished) {
      this.throwIfFailed();
      if (this.resumed && engine.ts_tls_size(this.engine, TLS_CHAIN) > 0) {
        this.resumed = false;
        verifyChain(this.take(TLS_CHAIN), this.host, authorities);
      }
      if (engine.ts_tls_size(this.engine, TLS_RECORDS) > 0) await this.transport.write(this.takeRecords());
      else if (engine.ts_tls_is_established(this.engine)) this.isEstablished = true;
      else if (engine.ts_tls_is_closed(this.engine)) throw this.cutShort();
      else if (!this.feed()) this.accept(await this.transport.read());
    }
    if (this.resumed) return;
    if (sessions.size >= MOST_SESSIONS) sessions.clear();
    sessions.set(this.sessionKey, { parameters: this.take(TLS_SESSION), verifiedMs: Date.now() });
  }

  async read(): Promise<Uint8Array | undefined> {
    while (!this.isClosed) {
      if (engine.ts_tls_size(this.engine, TLS_PLAINTEXT) > 0) return this.take(TLS_PLAINTEXT);
      this.throwIfFailed();
      if (engine.ts_tls_size(this.engine, TLS_RECORDS) > 0) this.sendAlert();
      else if (engine.ts_tls_is_closed(this.engine)) break;
      else if (!this.feed()) this.accept(await this.transport.read());
    }
    return undefined;
  }

  write(bytes: Uint8Array): Promise<void> {
    const records: Uint8Array[] = [];
    for (let offset = 0; offset < bytes.length; ) {
      const count = engine.ts_tls_put(this.engine, TLS_PLAINTEXT, bytes, offset);
      if (count === 0 && engine.ts_tls_size(this.engine, TLS_RECORDS) === 0) return Promise.reject(this.cutShort());
      records.push(this.take(TLS_RECORDS));
      offset += count;
    }
    return this.transport.write(records.length === 1 ? records[0] : concatBytes(records));
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    // Without this alert, many servers would not resume the session.
    engine.ts_tls_close(this.engine);
    this.sendAlert();
    this.transport.close();
  }

  keepAlive(on: boolean): void {
    this.transport.keepAlive(on);
  }

  private take(part: number): Uint8Array {
    const bytes = new Uint8Array(engine.ts_tls_size(this.engine, part));
    engine.ts_tls_take(this.engine, part, bytes);
    return bytes;
  }

  /** All that the engine has to send, so that a flight goes out in one packet. */
  private takeRecords(): Uint8Array {
    const records: Uint8Array[] = [];
    while (engine.ts_tls_size(this.engine, TLS_RECORDS) > 0) records.push(this.take(TLS_RECORDS));
    return concatBytes(records);
  }

  /** The peer may be gone already, and then it does not need the alert. */
  private sendAlert(): void {
    this.transport.write(this.takeRecords()).catch(() => {});
  }

  /** Gives the engine bytes that have arrived. Returns false when there are none. */
  private feed(): boolean {
    if (this.consumed === this.incoming.length) return false;
    const count = engine.ts_tls_put(this.engine, TLS_RECORDS, this.incoming, this.consumed);
    if (count === 0) throw this.cutShort();
    this.consumed += count;
    return true;
  }

  private accept(bytes: Uint8Array | undefined): void {
    if (bytes === undefined && !this.isClosed) throw this.cutShort();
    this.incoming = bytes ?? NOTHING;
    this.consumed = 0;
  }

  private throwIfFailed(): void {
    const number = engine.ts_tls_error(this.engine);
    if (number === 0) return;
    // A session must not be resumed after a fatal error.
    sessions.delete(this.sessionKey);
    throw tlsFailure(this.host, number, this.isEstablished);
  }

  private cutShort(): SystemError {
    return new SystemError("ECONNRESET", `the TLS connection to ${this.host} was cut short`);
  }
}

/**
 * Shakes hands and verifies the server's certificate. The stream is closed if that fails.
 * `authorities` has certificates in PEM or DER form, which are then the only ones trusted.
 */
export async function startTls(
  transport: Stream,
  host: string,
  port = 443,
  authorities?: Uint8Array,
): Promise<TlsStream> {
  const name = lowerAscii(host.endsWith(".") ? host.slice(0, -1) : host);
  const key = `${name} ${port} ${authorities === undefined ? authorityFile() : decodeLatin1(authorities)}`;
  try {
    const stream = new TlsStream(transport, name, key);
    await stream.handshake(authorities === undefined ? undefined : parseCertificates(authorities));
    return stream;
  } catch (error) {
    sessions.delete(key);
    transport.close();
    throw error;
  }
}

// Hashes and HMACs.

import type { Handle } from "../../intrinsics.ts";
import { isSameSecret } from "../../system/crypto.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import * as native from "../../system/native/crypto.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOf, bytesOfData, decodeText } from "../encodings.ts";
import type { Callback } from "../streams/lifecycle.ts";
import type { ReadableState } from "../streams/readable-state.ts";
import { setUpTransform, Transform, type TransformCallback, type TransformOptions } from "../streams/transform.ts";
import type { WritableState } from "../streams/writable-state.ts";
import { getHashes, startHash } from "./algorithms.ts";
import { KeyObject } from "./keys.ts";

export type Data = string | ArrayBuffer | ArrayBufferView;

/** @specialize */
function encoded(digest: Uint8Array, encoding: string | undefined): string | Buffer {
  return !encoding || encoding === "buffer" ? bufferOver(digest) : decodeText(digest, encoding);
}

function finalized(): Error {
  return new SystemError("ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
}

/** It becomes a stream only when used as one, so that a program that only calls `update` does not link streams. */
abstract class Digester extends Transform {
  private readonly options: TransformOptions | undefined;
  private reading: ReadableState | undefined;
  private writing: WritableState | undefined;
  private result: Uint8Array | undefined;
  protected isFinalized = false;

  constructor(options: TransformOptions | undefined) {
    super();
    this.options = options;
  }

  // @ts-expect-error The base class has a field.
  override get _readableState(): ReadableState {
    if (this.reading === undefined) setUpTransform(this, this.options);
    return this.reading as ReadableState;
  }

  override set _readableState(state: ReadableState) {
    this.reading = state;
  }

  // @ts-expect-error The base class has a field.
  override get _writableState(): WritableState {
    if (this.reading === undefined) setUpTransform(this, this.options);
    return this.writing as WritableState;
  }

  override set _writableState(state: WritableState) {
    this.writing = state;
  }

  update(data: string | ArrayBufferView, encoding?: string): this {
    if (this.isFinalized) throw finalized();
    this.absorb(bytesOf(data, encoding));
    return this;
  }

  /** @specialize */
  digest(encoding?: string): string | Buffer {
    if (this.isFinalized) throw finalized();
    this.isFinalized = true;
    return encoded(this.result ?? this.squeeze(), encoding);
  }

  override _transform(chunk: unknown, encoding: string | undefined, callback: Callback): void {
    this.absorb(bytesOf(chunk as Buffer, encoding));
    callback();
  }

  _flush(callback: TransformCallback): void {
    this.result = this.squeeze();
    callback(null, bufferOver(this.result.slice()));
  }

  protected override setUp(_options: TransformOptions | undefined): void {}

  protected abstract absorb(bytes: Uint8Array): void;
  protected abstract squeeze(): Uint8Array;
}

export function digestOf(state: Handle): Uint8Array {
  const digest = new Uint8Array(native.ts_hash_size(state));
  native.ts_hash_digest(state, digest);
  return digest;
}

export class Hash extends Digester {
  private readonly state: Handle;

  constructor(state: Handle, options?: TransformOptions) {
    super(options);
    this.state = state;
  }

  copy(options?: TransformOptions): Hash {
    if (this.isFinalized) throw finalized();
    return new Hash(native.ts_hash_copy(this.state), options);
  }

  protected absorb(bytes: Uint8Array): void {
    native.ts_hash_update(this.state, bytes);
  }

  protected squeeze(): Uint8Array {
    return digestOf(this.state);
  }
}

export class Hmac extends Digester {
  private readonly state: Handle;
  private readonly size: number;

  constructor(hash: Handle, key: Uint8Array, options?: TransformOptions) {
    super(options);
    this.state = native.ts_hmac_new(hash, key);
    this.size = native.ts_hash_size(hash);
  }

  protected absorb(bytes: Uint8Array): void {
    native.ts_hmac_update(this.state, bytes);
  }

  protected squeeze(): Uint8Array {
    const digest = new Uint8Array(this.size);
    native.ts_hmac_digest(this.state, digest);
    return digest;
  }
}

/** @specialize */
export function hashNamed(name: string): Handle {
  const state = startHash(name);
  if (state !== undefined) return state;
  throw new ArgumentError(
    "ERR_CRYPTO_INVALID_DIGEST",
    `Invalid digest: ${name}. Use one of ${getHashes().join(", ")}.`,
  );
}

export function createHash(algorithm: string, options?: TransformOptions): Hash {
  return new Hash(hashNamed(algorithm), options);
}

export function createHmac(algorithm: string, key: Data | KeyObject, options?: TransformOptions): Hmac {
  const data = key instanceof KeyObject ? (key.export() as Buffer) : key;
  return new Hmac(hashNamed(algorithm), bytesOfData(data, options?.encoding), options);
}

/** @specialize */
export function hash(algorithm: string, data: string | ArrayBufferView, encoding = "hex"): string | Buffer {
  const state = hashNamed(algorithm);
  native.ts_hash_update(state, bytesOf(data, undefined));
  return encoded(digestOf(state), encoding);
}

/** @name RangeError */
class LengthError extends RangeError {
  /** @enumerable */
  code = "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH";
}

export function timingSafeEqual(first: ArrayBuffer | ArrayBufferView, second: ArrayBuffer | ArrayBufferView): boolean {
  if (typeof first === "string" || typeof second === "string")
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", "The arguments must be buffers or views of them");
  const [a, b] = [bytesOfData(first), bytesOfData(second)];
  if (a.length !== b.length) throw new LengthError("Input buffers must have the same byte length");
  return isSameSecret(a, b);
}

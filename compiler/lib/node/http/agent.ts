// Gives requests their sockets, and keeps those that can be used again.

import { EventEmitter } from "../../events/emitter.ts";
import type { SecureOptions } from "../net/secure-options.ts";
import { createConnection, type Socket } from "../net/socket.ts";
import type { ClientRequest } from "./client.ts";

export interface AgentOptions extends SecureOptions {
  maxSockets?: number;
  maxFreeSockets?: number;
}

export type Connector = (options: SecureOptions, done: (error: unknown, socket?: Socket) => void) => Socket | undefined;

interface Waiting {
  request: ClientRequest;
  options: SecureOptions;
}

/** A connector either returns its socket or passes it on. `use` is called once. */
export function connectBy(
  connector: Connector,
  options: SecureOptions,
  use: (error: unknown, socket?: Socket) => void,
): void {
  let isDone = false;
  const done = (error: unknown, socket?: Socket): void => {
    if (isDone) return;
    isDone = true;
    use(error, socket);
  };
  const socket = connector(options, done);
  if (socket) done(null, socket);
}

function enlist<T>(lists: Record<string, T[]>, name: string, item: T): void {
  if (Object.hasOwn(lists, name)) lists[name].push(item);
  else lists[name] = [item];
}

function listed<T>(lists: Record<string, T[]>, name: string): T[] {
  return Object.hasOwn(lists, name) ? lists[name] : [];
}

function delist<T>(lists: Record<string, T[]>, name: string, item: T): void {
  const rest = listed(lists, name).filter((other) => other !== item);
  if (rest.length > 0) lists[name] = rest;
  else delete lists[name];
}

export class Agent extends EventEmitter {
  defaultPort = 80;
  protocol = "http:";
  options: AgentOptions;
  keepAlive: boolean;
  maxSockets: number;
  maxFreeSockets: number;
  /** By `getName`. */
  readonly sockets: Record<string, Socket[]> = {};
  readonly freeSockets: Record<string, Socket[]> = {};
  readonly requests: Record<string, Waiting[]> = {};

  constructor(options?: AgentOptions) {
    super();
    this.options = { ...options };
    this.keepAlive = !!options?.keepAlive;
    this.maxSockets = options?.maxSockets || Infinity;
    this.maxFreeSockets = options?.maxFreeSockets || 256;
  }

  createConnection(options: SecureOptions, _done?: unknown): Socket | undefined {
    return createConnection(options);
  }

  getName(options: SecureOptions = {}): string {
    return `${options.host || "localhost"}:${options.port ?? ""}:`;
  }

  addRequest(request: ClientRequest, given: SecureOptions): void {
    const options = { ...given, ...this.options };
    const name = this.getName(options);
    const kept = listed(this.freeSockets, name).findLast((socket) => socket.writable && socket.readable);
    if (kept !== undefined) {
      delist(this.freeSockets, name, kept);
      enlist(this.sockets, name, kept.ref());
      this.reuse(kept, request);
    } else if (listed(this.sockets, name).length < this.maxSockets) this.open(name, { request, options });
    else enlist(this.requests, name, { request, options });
  }

  destroy(): void {
    for (const list of [...Object.values(this.freeSockets), ...Object.values(this.sockets)])
      for (const socket of list) socket.destroy();
  }

  private reuse(socket: Socket, request: ClientRequest): void {
    request.reusedSocket = true;
    request.onSocket(socket);
  }

  private open(name: string, { request, options }: Waiting): void {
    const connector: Connector = (place, done) => this.createConnection(place, done);
    connectBy(connector, options, (error, socket) => {
      if (socket) this.manage(name, socket);
      request.onSocket(socket, error);
    });
  }

  private manage(name: string, socket: Socket): void {
    // A server has nothing to say between requests but that it is closing.
    const closeIfFree = (): void => void (listed(this.freeSockets, name).includes(socket) && socket.destroy());
    const onFree = (): void => this.takeBack(name, socket);
    const forget = (): void => {
      socket.off("free", onFree).off("close", forget).off("agentRemove", forget);
      socket.off("data", closeIfFree).off("timeout", closeIfFree).off("error", closeIfFree);
      delist(this.sockets, name, socket);
      delist(this.freeSockets, name, socket);
      const next = listed(this.sockets, name).length < this.maxSockets ? this.nextWaiting(name) : undefined;
      if (next !== undefined) this.open(name, next);
    };
    enlist(this.sockets, name, socket);
    socket.on("free", onFree).on("close", forget).on("agentRemove", forget);
    socket.on("timeout", closeIfFree).on("error", closeIfFree);
    // After the request's own listener, since this one starts the flow.
    socket.once("free", () => socket.on("data", closeIfFree));
  }

  private nextWaiting(name: string): Waiting | undefined {
    const next: Waiting | undefined = listed(this.requests, name)[0];
    if (next !== undefined) delist(this.requests, name, next);
    return next;
  }

  private takeBack(name: string, socket: Socket): void {
    const next = socket.writable ? this.nextWaiting(name) : undefined;
    if (next !== undefined) return void this.reuse(socket, next.request);
    if (!this.keepAlive || !socket.writable || listed(this.freeSockets, name).length >= this.maxFreeSockets)
      return void socket.destroy();
    delist(this.sockets, name, socket);
    enlist(this.freeSockets, name, socket.unref());
    socket.setTimeout(this.options.timeout ?? 0);
  }
}

// tsc2c:http: the global `fetch`, typed with the options and methods that Node's lacks.

export type { BodySource } from "../net/http/exchange.ts";
export { type FetchOptions, fetch } from "../net/http/fetch.ts";
export { Headers } from "../net/http/headers.ts";
export { proxyFor } from "../net/http/proxy.ts";
export { Response } from "../net/http/response.ts";

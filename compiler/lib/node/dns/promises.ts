import { type Found, findHost, type LookupOptions, wantsAll } from "./lookup.ts";

export function lookup(host: string, options?: LookupOptions): Promise<Found | Found[]> {
  return findHost(host, options).then((found) => (wantsAll(options) ? found : found[0]));
}

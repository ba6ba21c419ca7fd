import type { LoopContext } from "../../loop/tool.ts";

/** Gives a check for the addresses of one call, which asks about each host once. */
export function hostCheck(context: LoopContext): (url: URL) => Promise<void> {
  const { app, conversation, signal, call } = context;
  const approved = new Set<string>();
  return async (url: URL): Promise<void> => {
    if (approved.has(url.host)) return;
    // A hook that approved the call saw only its first address.
    const isApproved = context.isApproved && approved.size === 0;
    // A final dot names the same host, and must not slip past a deny rule.
    await app.gate.checkNamed("fetch", url.hostname.replace(/\.+$/, ""), url.href, {
      conversation,
      signal,
      call,
      isApproved,
    });
    approved.add(url.host);
  };
}

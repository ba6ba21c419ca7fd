export const EXIT_STATUS = { done: 0, failed: 1, usage: 2, limit: 3, refused: 4, interrupted: 130 };
/** As after SIGPIPE: nobody reads the output any more. */
export const OUTPUT_CLOSED = 141;

/** The signals that end a run in good order, each with the status that a shell would report for it. */
export const FATAL_SIGNALS = [
  { name: "SIGHUP", status: 129 },
  { name: "SIGINT", status: 130 },
  { name: "SIGQUIT", status: 131 },
  { name: "SIGTERM", status: 143 },
] as const;

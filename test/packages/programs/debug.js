import debug from "debug";

debug.enable("app:*,-app:quiet");
debug.inspectOpts.hideDate = true;
debug.log = console.log;
const log = debug("app:main");
log("hello %s %o %d", "world", { a: [1] }, 2);
log.extend("part")("deeper");
debug("app:quiet")("unseen");

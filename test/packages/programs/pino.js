import pino from "pino";

const logger = pino({ base: null, timestamp: false });
logger.child({ part: "a" }).info({ count: 1 }, "hello %s", "world");
logger.debug("unseen");

import winston from "winston";

const logger = winston.createLogger({
  format: winston.format.combine(winston.format.splat(), winston.format.json()),
  transports: [new winston.transports.Console()],
});
logger.info("hello", { count: 1 });
logger.debug("unseen");

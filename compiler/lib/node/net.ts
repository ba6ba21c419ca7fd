export { isIP, isIPv4, isIPv6 } from "./net/addresses.ts";
export { createServer, Server } from "./net/server.ts";
export { createConnection as connect, createConnection, Socket } from "./net/socket.ts";

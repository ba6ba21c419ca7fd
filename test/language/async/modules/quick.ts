import { events } from "./events.ts";

events.push("quick starts");
await 0;
events.push("quick ends");

import { events } from "./modules/events.ts";
import "./modules/after-slow.ts";
import "./modules/quick.ts";
import "./modules/sibling.ts";

console.log(events);

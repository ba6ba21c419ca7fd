import { events } from "./events.ts";

events.push("sibling");

import { events } from "./events.ts";

events.push("slow starts");
for (let turn = 0; turn < 3; turn++) await turn;
export const answer = events.push("slow ends");

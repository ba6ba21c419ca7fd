import { events } from "./events.ts";
import { answer } from "./slow.ts";

function describe(label: string): string {
  class Local {
    text = `${label} ${answer}`;
  }
  return new Local().text;
}
events.push(describe("after slow"));

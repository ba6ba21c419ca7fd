import { call } from "./replies.ts";

export const read = (path) => call("read_file", { path });
export const write = (path, content?) =>
  call("write_file", { path, content: typeof content === "string" ? content : "x" });
export const edit = (path, old_text, new_text) => call("edit_file", { path, edits: [{ old_text, new_text }] });
export const bash = (command, more = {}) => call("bash", { command, ...more });

/** What the gate made of a call, with nobody there to ask. */
export function verdictOf({ text }) {
  if (!text.startsWith("Refused")) return "runs";
  return text.includes("needs the user's approval") ? "asks" : "refused";
}

/** Makes the listed calls, which are commands if they are text, and lists them again by the verdicts that they got. */
export async function verdictsOf(agent, expected, args = [], options = {}) {
  const cases = Object.values(expected).flat();
  const calls = cases.map((each) => (typeof each === "string" ? bash(each) : each));
  const results = await agent.use(calls, args, options);
  const found = Object.fromEntries(Object.keys(expected).map((verdict) => [verdict, []]));
  results.forEach((result, i) => {
    found[verdictOf(result)] ??= [];
    found[verdictOf(result)].push(cases[i]);
  });
  return found;
}

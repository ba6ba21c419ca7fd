import { array, boolean, object, optional, string } from "../schema/schema.ts";
import { defineTool } from "./tool.ts";

const MAX_QUESTIONS = 8;

export const askUserTool = defineTool({
  name: "ask_user",
  description: "Ask the user questions whose answers you cannot find out. They may always answer in their own words.",
  input: object({
    questions: array(
      object({
        question: string(),
        header: optional(string("a word or two")),
        options: optional(array(object({ label: string(), description: optional(string()) }))),
        multi_select: optional(boolean()),
      }),
    ),
  }),
  offeredTo: (conversation) => conversation.parent === undefined,
  summarize: ({ questions }) => questions.map(({ header, question }) => header ?? question).join(", "),
  async run({ questions }, { app, signal }) {
    if (!app.frontEnd.interactive)
      throw new Error("Nobody is there to answer. Decide yourself, and say what you assumed.");
    if (questions.length === 0 || questions.length > MAX_QUESTIONS)
      throw new Error(`Ask 1 to ${MAX_QUESTIONS} questions.`);
    const rows: string[] = [];
    for (const question of questions) {
      const answer = await app.ask(question, signal);
      signal.throwIfAborted();
      rows.push(`${question.question}\nAnswer: ${answer?.join(", ") ?? "(the user declined to answer)"}`);
    }
    return { text: rows.join("\n\n"), display: "" };
  },
});

import type { Feature } from "../loop/feature.ts";
import { array, type Infer, integer, object, oneOf, optional, string } from "../schema/schema.ts";
import { encodeJson } from "../text/json.ts";
import { defineTool, type ToolContext, type ToolResult } from "./tool.ts";

const MAX_TODOS = 200;
const STATUS = oneOf(["pending", "in_progress", "completed"]);
const FIELDS = { content: string(), status: optional(STATUS), activeForm: optional(string('such as "Running tests"')) };
const TODO = object(FIELDS);
type Todo = Infer<typeof TODO>;

function load({ app, conversation }: ToolContext): Todo[] {
  const sql = "SELECT json FROM todos WHERE session = ? ORDER BY number";
  return app.store.database.all(sql, [conversation.session.id], (row) => JSON.parse(row.text(0)) as Todo);
}

function describe(todos: Todo[]): ToolResult {
  const rows = todos.map(({ content, status }, i) => `${i + 1}. [${status ?? "pending"}] ${content}`);
  const shown = todos.map(({ content, status, activeForm }) => {
    if (status === "in_progress") return `[>] ${activeForm ?? content}`;
    return `[${status === "completed" ? "x" : " "}] ${content}`;
  });
  return { text: rows.join("\n") || "The list is empty.", display: shown.join("\n") };
}

function save(todos: Todo[], { app, conversation }: ToolContext): ToolResult {
  if (todos.length > MAX_TODOS) throw new Error(`The list can hold ${MAX_TODOS} items. Remove finished ones.`);
  const { database } = app.store;
  const { id } = conversation.session;
  database.transaction(() => {
    database.run("DELETE FROM todos WHERE session = ?", [id]);
    for (let i = 0; i < todos.length; i++)
      database.run("INSERT INTO todos VALUES (?, ?, ?)", [id, i, encodeJson(todos[i])]);
  });
  return describe(todos);
}

const TOOLS = [
  defineTool({
    name: "todos_read",
    description: "Show the to-do list.",
    input: object({}),
    concurrent: true,
    summarize: () => "",
    run: (_input, context) => describe(load(context)),
  }),
  defineTool({
    name: "todos_write",
    description: "Replace the to-do list, which the user sees. Use it for work of several steps.",
    input: object({ todos: array(TODO) }),
    summarize: () => "",
    run: ({ todos }, context) => save(todos, context),
  }),
  defineTool({
    name: "todos_add",
    description: "Add an item to the to-do list.",
    input: TODO,
    summarize: ({ content }) => content,
    run: (todo, context) => save([...load(context), todo], context),
  }),
  defineTool({
    name: "todos_update",
    description: "Change an item of the to-do list.",
    input: object({ id: integer("its number", 1), ...FIELDS, content: optional(string()) }),
    summarize: ({ id }) => `${id}`,
    run({ id, content, status, activeForm }, context) {
      const todos = load(context);
      if (id > todos.length) throw new Error(`There is no item ${id}. todos_read shows the list.`);
      const old = todos[id - 1];
      todos[id - 1] = {
        content: content ?? old.content,
        status: status ?? old.status,
        activeForm: activeForm ?? old.activeForm,
      };
      return save(todos, context);
    },
  }),
];

export const todosFeature: Feature = {
  tables: [{ name: "todos", columns: ["number INTEGER", "json TEXT"], key: "number" }],
  tools: () => TOOLS,
};

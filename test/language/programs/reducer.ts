type State = Readonly<{ todos: { id: number; text: string; done?: boolean }[]; filter: "all" | "open" }>;
type Action =
  { type: "add"; text: string } | { type: "toggle"; id: number } | { type: "filter"; filter: State["filter"] };
function reduce(s: State, a: Action): State {
  switch (a.type) {
    case "add":
      return { ...s, todos: [...s.todos, { id: s.todos.length, text: a.text }] };
    case "toggle":
      return { ...s, todos: s.todos.map((t) => (t.id === a.id ? { ...t, done: !t.done } : t)) };
    case "filter": {
      const { type, ...rest } = a;
      return { ...s, ...rest };
    }
  }
}
const actions: Action[] = [
  { type: "add", text: "a" },
  { type: "add", text: "b" },
  { type: "toggle", id: 0 },
  { type: "filter", filter: "open" },
];
console.log(actions.reduce(reduce, { todos: [], filter: "all" }));

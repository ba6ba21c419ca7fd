import { produce } from "immer";

const base = { todos: [{ done: false }], other: {} };
const next = produce(base, (draft) => {
  draft.todos[0].done = true;
  draft.todos.push({ done: false });
});
console.log(base, next, base.other === next.other, Object.isFrozen(next));

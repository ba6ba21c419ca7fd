import { compile, match } from "path-to-regexp";

console.log(
  JSON.stringify(match("/users/:id{/*rest}")("/users/7/a/b%20c")),
  match("/a")("/b"),
  compile("/users/:id")({ id: "é" }),
);

import express from "express";

const app = express();
app.use(express.json());
app.post("/users/:id", (request, response) =>
  response.status(201).json({ id: request.params.id, query: request.query, body: request.body }),
);
const server = app.listen(0, "127.0.0.1", async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/users/7?a=1`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: '{"b":2}',
  });
  console.log(response.status, response.headers.get("etag"), await response.text());
  server.close();
});

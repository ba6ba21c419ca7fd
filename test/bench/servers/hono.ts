import { serve } from "@hono/node-server";
import { Hono } from "hono";

const app = new Hono();
app.get("/users/:id", (c) => c.json({ id: c.req.param("id"), name: "Ada", roles: ["admin", "author"], active: true }));
app.post("/users", async (c) => c.json({ created: await c.req.json() }, 201));
serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" }, ({ port }) => console.log(port));

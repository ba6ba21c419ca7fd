import fetch from "node-fetch";
import { withEchoServer } from "./support/echo-server.js";

await withEchoServer(async (url) => {
  const response = await fetch(`${url}?a=1`, { method: "POST", body: "text" });
  console.log(response.status, response.headers.get("content-type"), await response.json());
});

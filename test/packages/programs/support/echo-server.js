import { createServer } from "node:http";

/** Gives `use` the URL of a server that describes each request. */
export async function withEchoServer(use) {
  const server = createServer(async (request, response) => {
    let body = "";
    for await (const chunk of request) body += chunk;
    response.writeHead(200, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify({ method: request.method, url: request.url, body }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  await use(`http://127.0.0.1:${server.address().port}/echo`);
  server.close();
}

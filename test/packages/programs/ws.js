import { WebSocket, WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => {
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  client.on("open", () => client.send("hello"));
  client.on("message", (data) => {
    console.log(String(data));
    client.close(1000);
  });
  client.on("close", (code) => {
    console.log(code);
    server.close();
  });
});
server.on("connection", (socket) => socket.on("message", (data) => socket.send(`${data} back`)));

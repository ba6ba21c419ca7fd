import axios from "axios";
import { withEchoServer } from "./support/echo-server.js";

await withEchoServer(async (url) => {
  const { status, data } = await axios.post(url, { a: 1 }, { params: { b: "x y" } });
  console.log(status, data);
});

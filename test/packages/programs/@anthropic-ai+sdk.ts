import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic({
  baseURL: process.argv[2],
  apiKey: "sk-ant-made-up-for-tests-0123456789",
  maxRetries: 0,
});
const stream = client.messages.stream({
  model: "scripted",
  max_tokens: 100,
  messages: [{ role: "user", content: "Hello" }],
});
stream.on("text", (text) => console.log(text));
const { content, stop_reason } = await stream.finalMessage();
console.log(JSON.stringify(content), stop_reason);

import { below, pick, several, word, words } from "./input.js";

const service = (at) => `  - name: ${word()}-${at}
    image: "${word()}/${word()}:${below(9)}.${below(20)}"
    replicas: ${below(12)}
    load: ${below(1000) / 100}
    public: ${pick(["true", "false", "null"])} # ${words(3)}
    ports: [${below(9000)}, ${below(9000)}]
    limits: { memory: ${below(512)}, ${word()}: '${words(2)}' }
    environment:
${several(4, (line) => `      ${word()}_${line}: ${words(1 + below(3))}`).join("\n")}
    notes: |
      ${words(8)}
      ${words(6)}
`;
export const files = several(20, () => `version: 3\nservices:\n${several(50, service).join("")}`);

import { test } from "vitest";
import { expectPrints, printedByNode, project } from "./support.ts";

test("a secret key signs, and a PEM text never passes for one", async () => {
  const signs = `const { createHmac, createSecretKey, KeyObject } = require("crypto");
    const key = createSecretKey("6b6579", "hex");
    console.log(key instanceof KeyObject, key.type, key.symmetricKeySize, key.export(), key.export({ format: "jwk" }));
    console.log(createHmac("sha256", key).update("text").digest("hex"));`;
  const refuses = 'try { createSecretKey("-----BEGIN PUBLIC KEY-----"); } catch (error) { console.log(error.code); }';
  const expected = await printedByNode(project({ "main.js": signs }));
  await expectPrints(project({ "main.js": signs + refuses }), `${expected}ERR_NOT_SUPPORTED\n`);
});

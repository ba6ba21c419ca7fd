// The start of the thread that compiler/thread/client.ts makes.
import { keepCompiledCode } from "./code-cache.js";
import { load } from "./load.js";

(await load("compiler/thread/server.ts")).serve(keepCompiledCode);

import { afterAll } from "vitest";
import { removeScratchDirectories } from "./scratch.ts";

afterAll(removeScratchDirectories);

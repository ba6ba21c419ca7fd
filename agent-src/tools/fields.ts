import { optional, string } from "../schema/schema.ts";

export const ENCODING_FIELD = optional(string("utf-8 (default), macroman, utf-16 or latin1"));

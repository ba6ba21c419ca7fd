import { below, several, words } from "./input.js";

const encoder = new TextEncoder();
export const files = several(4, () => encoder.encode(several(5000, () => `${below(100000)} ${words(7)}`).join("\n")));

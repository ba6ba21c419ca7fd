/** @tag Intl */
// The one part of `Intl` that needs no locale's data, and by which command-line tools measure text.

export { Segmenter } from "./segmenter.ts";

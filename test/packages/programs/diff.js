import { applyPatch, createPatch, diffWords } from "diff";

const patch = createPatch("a.txt", "one\ntwo\nthree\n", "one\n2\nthree\nfour\n");
console.log(patch, applyPatch("one\ntwo\nthree\n", patch), diffWords("the old cat", "the new cat"));

// tsc2c:c: the types that declarations of C functions use beside `number`, `boolean` and typed arrays.

export type { CString, int } from "../intrinsics.ts";

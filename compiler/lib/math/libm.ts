/** @header "core/libm.h" */
import type { int } from "../intrinsics.ts";

export declare function acos(x: number): number;
export declare function acosh(x: number): number;
export declare function asin(x: number): number;
export declare function asinh(x: number): number;
export declare function atan(x: number): number;
export declare function atanh(x: number): number;
export declare function cbrt(x: number): number;
export declare function cos(x: number): number;
export declare function cosh(x: number): number;
export declare function exp(x: number): number;
export declare function expm1(x: number): number;
export declare function log(x: number): number;
export declare function log10(x: number): number;
export declare function log1p(x: number): number;
export declare function log2(x: number): number;
export declare function sin(x: number): number;
export declare function sinh(x: number): number;
export declare function tan(x: number): number;
export declare function tanh(x: number): number;
export declare function atan2(y: number, x: number): number;
export declare function ts_random(): number;
/** @inline */
export declare function ts_fround(x: number): number;
/** @inline */
export declare function ts_leading_zeros(bits: int): int;

/** @header "core/json.h" */
import type { Handle, int, Length } from "../intrinsics.ts";

/** Where the run of units that JSON takes unescaped ends. */
export declare function ts_json_plain_end(text: string, start: int): Length;
export declare function ts_json_write_string(builder: Handle, text: string): void;
/** Takes a string, a number, a boolean or null. */
export declare function ts_json_write_primitive(builder: Handle, value: unknown): void;
/** The keys of an object that was just given `count` properties, unless some were the same. */
export declare function ts_json_keys_of(object: object, count: int): Handle | undefined;
/** Gives an empty object those keys, and the values from `first` on. */
export declare function ts_json_fill(object: object, keys: Handle, values: unknown[], first: int): void;

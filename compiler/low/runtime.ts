// The functions and macros of runtime-c that emitted code may call, by the type of their result.
import type { CType } from "./nodes.ts";

// biome-ignore format: a line for each name would be ten times as long.
const BY_RESULT = {
  bool: [
    "TS_IS_CELL", "TS_IS_NULLISH", "TS_IS_NULLISH_VALUE", "TS_TYPE_BETWEEN", "ts_is_cell", "ts_is_ref", "ts_is_number",
    "ts_is_nan", "ts_is_less", "ts_is_hole_f64", "TS_HAS_INDEX", "TS_HAS_WIDE_INDEX", "ts_truthy_f64", "ts_truthy_ref",
    "ts_truthy_value", "ts_strict_equals", "ts_ref_equals", "ts_string_equals", "ts_string_is_unit", "TS_UNLIKELY",
    "TS_UNPREDICTABLE", "TS_SETJMP", "ts_has", "ts_inherits", "TS_SKIPS_STORE", "ts_mixed_truthy", "ts_mixed_equals",
    "TS_IS_SPARSE", "ts_array_start_holes", "ts_textless_equals",
    "TS_IS_DESCRIBED", "ts_is_usual", "TS_LIKELY", "ts_cached_set", "ts_try_set_element",
  ],
  i32: [
    "TS_BY_WORD", "TS_SITE", "ts_find_type", "TS_LENGTH", "TS_TYPE_OF", "TS_FLAGS_OF", "ts_property_count", "ts_unbox_i32",
    "ts_value_to_i32", "ts_f64_to_i32", "ts_f64_index", "ts_clamp_u8", "ts_floor_divide_i32", "ts_trunc_divide_i32",
    "ts_compare_values", "ts_string_compare", "ts_string_find", "ts_string_unit", "ts_given_attributes",
    "ts_bigint_compare", "ts_mixed_compare", "ts_mixed_compare_numbers", "ts_sparse_next", "TS_ARGUMENT_COUNT",
    "ts_value_index",
  ],
  i64: [
    "ts_unbox_i64", "ts_f64_to_i64", "ts_whole_from_f64", "ts_whole_from_small", "ts_whole_from_value", "ts_whole_add",
    "ts_whole_subtract", "ts_whole_multiply", "ts_mod_u64", "ts_mod_i64", "ts_divide_u64", "ts_floor_divide_i64",
    "ts_trunc_divide_i64", "ts_whole_index",
  ],
  f64: [
    "ts_unbox_f64", "ts_whole_to_f64", "ts_i32_to_f64", "ts_i64_to_f64", "ts_to_number", "ts_signed_remainder", "ts_pow", "ts_mod_f64",
    "ts_min_f64", "ts_max_f64", "ts_abs", "ts_sqrt", "ts_floor", "ts_ceil", "ts_trunc", "ts_round",
    "ts_mixed_to_number", "ts_half_load",
  ],
  ref: [
    "TS_NEW", "TS_NEW_ARRAY", "TS_COMPACT_NEW", "TS_COMPACT_NEW_ARRAY", "ts_renew", "ts_array_renew", "ts_array_new_for",
    "ts_string_from_i32", "ts_string_from_f64", "ts_string_from_cstring", "ts_string_of_point", "ts_to_string",
    "ts_reference_to_string", "ts_string_at", "ts_string_concat", "ts_string_join", "ts_string_append",
    "ts_string_append_general", "ts_string_append_point", "ts_unbox_ref", "ts_property_key", "ts_type_name",
    "ts_stored_key", "ts_enumerable_key", "ts_declared_key", "ts_to_key", "ts_mixed_to_string", "ts_to_bigint",
    "ts_bigint_of_i32", "ts_bigint_add", "ts_bigint_subtract", "ts_bigint_multiply", "ts_bigint_divide",
    "ts_bigint_remainder", "ts_bigint_power", "ts_bigint_negate", "ts_bigint_and", "ts_bigint_or", "ts_bigint_xor",
    "ts_bigint_shift_left", "ts_bigint_shift_right", "ts_bigint_load",
  ],
  value: [
    "ts_box_bool", "ts_box_i32", "ts_box_i64", "ts_box_f64", "ts_box_ref", "ts_box_double", "ts_box_whole",
    "ts_tighten", "ts_add", "ts_or_undefined", "ts_array_argument", "ts_indexed_get", "ts_object_get",
    "ts_overflow_get", "ts_overflow_get_name", "ts_overflow_read_name", "ts_property_value", "ts_declared", "ts_find", "ts_find_own",
    "ts_find_unstored", "ts_find_inherited", "ts_stood_for", "ts_mixed_key", "ts_sparse_get", "ts_later_argument",
    "ts_cached_get", "ts_plain_element",
  ],
  cstring: [
    "ts_string_to_cstring",
  ],
  void: [
    "ts_throw", "ts_fail", "ts_fail_access", "ts_fail_read", "ts_fail_cast", "ts_unreachable", "ts_require_unfrozen", "TS_PUSH_HANDLER",
    "TS_POP_HANDLER", "TS_CHECK_STACK", "TS_STACK_CELL", "TS_KEEP_ALIVE", "ts_object_set", "ts_object_assign",
    "ts_overflow_set", "ts_overflow_set_name", "ts_indexed_set", "ts_delete", "TS_MAKE_ROOM", "TS_RESERVE", "ts_array_extend",
    "ts_array_set_length", "ts_array_drop_first", "ts_array_copy", "ts_array_fill", "ts_array_append_from",
    "ts_string_seal", "ts_json_write_ascii", "ts_json_write_string", "ts_json_write_primitive",
    "ts_builder_append_unit", "TS_STATIC_HEADER", "ts_mark_ref", "ts_mark_value", "ts_mark_variables", "TS_FILL_TABLE", "TS_MAKE_LITTLE", "TS_LITTLE_STORE",
    "ts_view_lend", "ts_views_take_back", "ts_delete_member", "ts_bigint_store", "ts_half_store",
    "TS_ENTER", "TS_LEAVE", "TS_AT",
    "ts_sparse_set", "ts_sparse_set_length", "ts_sparse_drop_first", "ts_sparse_copy",
    "ts_dynamic_touch", "ts_dynamic_describe", "ts_gather_arguments", "TS_SLOT_CACHE",
  ],
  /** These take a word that stands for a type, and give that type. */
  given: [
    "TS_FIELD", "TS_SLOT", "TS_ELEMENT", "TS_OWN_ELEMENT", "TS_VIEW_ELEMENT", "TS_SOLE_VIEW_ELEMENT", "TS_LITTLE_LOAD",
  ],
} as const;

export type RuntimeName = (typeof BY_RESULT)[keyof typeof BY_RESULT][number];

export const RUNTIME_RESULTS = Object.fromEntries(
  Object.entries(BY_RESULT).flatMap(([result, names]) => names.map((name) => [name, result])),
) as Record<RuntimeName, CType | "given">;

/** Those that read the tables of prototypes and declared members. */
export const SEARCHES = new Set<RuntimeName>([
  "ts_declared",
  "ts_declared_key",
  "ts_delete_member",
  "ts_find",
  "ts_find_own",
  "ts_find_unstored",
  "ts_find_inherited",
  "ts_given_attributes",
  "ts_has",
  "ts_inherits",
]);

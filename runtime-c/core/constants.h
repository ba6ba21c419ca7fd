/* Written by scripts/constants.ts from compiler/lib/constants.ts, which says what each means. Do not edit. */
/* clang-format off */
#ifndef TS_CONSTANTS_H
#define TS_CONSTANTS_H

#define TS_CHILD_EXITED 256
#define TS_ERROR 0
#define TS_EXPORTED 16
#define TS_FIRST_PROGRAM_TYPE 8
#define TS_MAX_DENSE_LENGTH 33554432
#define TS_MAX_LENGTH 1073741824
#define TS_MAX_OWN_ROOM 96
#define TS_MAX_STRING_LENGTH 536870888
#define TS_MAX_TRACE_FRAMES 200
#define TS_MIN_SPARSE_INDEX 65536
#define TS_NAMED_FIELDS 24
#define TS_PERMANENT 4
#define TS_POSES_AS_DATA 8
#define TS_QUIET 2
#define TS_RANGE_ERROR 2
#define TS_READ_ONLY 1
#define TS_REFERENCE_ERROR 3
#define TS_RE_DOT_ALL 16
#define TS_RE_FLAG_LETTERS "dgimsuvy"
#define TS_RE_GLOBAL 2
#define TS_RE_GUARD_WORDS 9
#define TS_RE_HAS_INDICES 1
#define TS_RE_IGNORE_CASE 4
#define TS_RE_MULTILINE 8
#define TS_RE_STICKY 128
#define TS_RE_UNBOUNDED 2147483647
#define TS_RE_UNICODE 96
#define TS_RE_UNICODE_FLAG 32
#define TS_RE_UNICODE_SETS 64
#define TS_SYNTAX_ERROR 4
#define TS_TLS_CHAIN 2
#define TS_TLS_PLAINTEXT 1
#define TS_TLS_RECORDS 0
#define TS_TLS_SESSION 3
#define TS_TRACE_FRAME_SIZE 3
#define TS_TYPE_BIGINT 1
#define TS_TYPE_BYTES 3
#define TS_TYPE_ERROR 1
#define TS_TYPE_HANDLE 5
#define TS_TYPE_STRING 2
#define TS_TYPE_TABLE 4
#define TS_FIELD_NAMES s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18, s19, s20, s21, s22, s23
#define TS_PLAIN_PREFIX TS_BY_WORD(4, 4)
#define TS_ARRAY_PREFIX TS_BY_WORD(20, 24)
#define TS_VIEW_PREFIX TS_BY_WORD(16, 24)
#define TS_REP_BOOL 0
#define TS_REP_I32 1
#define TS_REP_I64 2
#define TS_REP_F64 3
#define TS_REP_REF 4
#define TS_REP_VALUE 5
#define TS_REP_FULL_I32 6
#define TS_REP_SHIFTS TS_BY_WORD(0x2323320, 0x2333320)
#define TS_INT8 0
#define TS_UINT8 1
#define TS_CLAMPED 2
#define TS_INT16 3
#define TS_UINT16 4
#define TS_INT32 5
#define TS_UINT32 6
#define TS_FLOAT32 7
#define TS_FLOAT64 8
#define TS_BIGINT64 9
#define TS_BIGUINT64 10
#define TS_FLOAT16 11
#define TS_VIEW_SHIFTS 8366400
#define TS_RE_UNIT 0
#define TS_RE_SET 1
#define TS_RE_SET_BEHIND 2
#define TS_RE_RUN 3
#define TS_RE_JUMP 4
#define TS_RE_BRANCH 5
#define TS_RE_TRY_NEXT 6
#define TS_RE_TRY_TARGET 7
#define TS_RE_NOTE 8
#define TS_RE_MARK 9
#define TS_RE_STORE 10
#define TS_RE_INCREMENT 11
#define TS_RE_JUMP_IF_BELOW 12
#define TS_RE_PROGRESS 13
#define TS_RE_TEXT_START 14
#define TS_RE_TEXT_END 15
#define TS_RE_LINE_START 16
#define TS_RE_LINE_END 17
#define TS_RE_BOUNDARY 18
#define TS_RE_REFERENCE 19
#define TS_RE_LOOK 20
#define TS_RE_LOOK_SUCCEEDED 21
#define TS_RE_LOOK_REFUTED 22
#define TS_RE_FAIL 23
#define TS_RE_DONE 24
#define TS_RE_RUN_WORDS 14
#define TS_RE_TRY_WORDS 11

#endif

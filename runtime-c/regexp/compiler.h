/* What the stages of compiling a pattern share. All their memory is collected, so an error may be thrown anywhere. */
#ifndef TS_REGEXP_COMPILER_H
#define TS_REGEXP_COMPILER_H

#include "code.h"

/* A growing list of words, which starts zeroed. As a character set, it holds the bounds at which membership flips. */
typedef struct ts_re_list {
  ts_bytes *cell;
  ts_i32 length;
} ts_re_list;

enum {
  TS_RE_NODE_INSTRUCTION, /* `operation` with up to two operands. */
  TS_RE_NODE_SEQUENCE,    /* Its children are in the order of matching: right to left in a lookbehind. */
  TS_RE_NODE_CHOICE,
  TS_RE_NODE_LOOK, /* `operation` ends it. */
  TS_RE_NODE_GREEDY,
  TS_RE_NODE_LAZY
};

typedef struct ts_re_node {
  ts_header header;
  ts_i32 kind;
  struct ts_re_node *child;
  struct ts_re_node *next;
  ts_i32 operation;
  ts_i32 operand_count;
  ts_i32 operands[2];            /* A loop's are its least and greatest count; a lookbehind's, 0 and 1. */
  ts_i32 first_group, end_group; /* The groups inside a loop. */
  int may_be_empty;
  int is_transparent; /* The next unit may be one that only what follows this node accepts. */
  ts_re_guard first;
} ts_re_node;

typedef struct ts_re_compiler {
  ts_string *source;
  ts_string *flag_letters;
  ts_string *properties;
  ts_i32 flags;
  ts_i32 at;
  ts_i32 next_group;
  ts_i32 register_count;
  int is_behind;
  int has_references;
  ts_i32 uncertainty;   /* How many choices, loops and lookarounds enclose the node being generated. */
  ts_re_guard consumed; /* All that the code so far may consume. */
  ts_re_list words;
} ts_re_compiler;

#define TS_RE_END (-1)
#define TS_RE_POINT_LIMIT 0x110000
#define TS_RE_IS_UNICODE(compiler) ((compiler)->flags & TS_RE_UNICODE)
#define TS_RE_HEADER(compiler) TS_RE_PROGRAM((compiler)->words.cell)

/* sets.c */
void ts_re_append(ts_re_list *list, ts_i32 word);
/* Adds the characters from `start` up to, but without, `end`. */
void ts_re_add_range(ts_re_list *set, ts_i32 start, ts_i32 end);
void ts_re_add_set(ts_re_list *set, const ts_re_list *other);
void ts_re_invert(ts_re_list *set);
/* If case is ignored, adds each character that equals a member. */
void ts_re_add_other_cases(ts_re_list *set, ts_i32 flags);
/* Writes the set into the program and returns its offset. */
ts_i32 ts_re_store_set(ts_re_compiler *compiler, const ts_re_list *set);

/* reader.c */
TS_NORETURN void ts_re_refuse(ts_re_compiler *compiler, const char *reason);
ts_i32 ts_re_peek(const ts_re_compiler *compiler);
/* Consumes the text if it comes next. */
int ts_re_accept(ts_re_compiler *compiler, const char *text);
/* Consumes a unit, or in Unicode mode a code point. */
ts_i32 ts_re_read(ts_re_compiler *compiler);
/* Consumes up to `limit` digits. Returns -1 if there are none; a huge number is cut to TS_RE_UNBOUNDED. */
ts_i32 ts_re_read_number(ts_re_compiler *compiler, int radix, ts_i32 limit);

/* classes.c */
/* Adds the set of \d, \s, \w or a capital of these, or with '.' the line terminators. */
void ts_re_add_named_set(ts_re_compiler *compiler, ts_re_list *set, ts_i32 letter);
/* Reads what follows a backslash. Returns its character, or -1 after adding a class to the set. */
ts_i32 ts_re_read_escape(ts_re_compiler *compiler, ts_re_list *set, int is_in_class);
/* Reads what follows an opening bracket. */
void ts_re_read_class(ts_re_compiler *compiler, ts_re_list *set);

/* properties.c: adds the characters of a Unicode property, and tells whether the table has it. */
int ts_re_add_property(ts_re_list *set, ts_string *table, ts_string *name);

/* parse.c */
ts_re_node *ts_re_parse(ts_re_compiler *compiler);

/* generate.c */
void ts_re_generate(ts_re_compiler *compiler, ts_re_node *root);

#endif

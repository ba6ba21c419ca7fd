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

/* The characters that a class matches, and its strings of other lengths than one. Each string is its length followed by
 * its characters. */
typedef struct ts_re_members {
  ts_re_list points;
  ts_re_list strings;
  int may_have_strings; /* Judged by the syntax alone. */
} ts_re_members;

struct ts_re_compiler;

/* The syntax that few patterns use. The parser reaches it through this table, so that others do not link it. */
typedef struct ts_re_extras {
  /* Reads what follows \p or \P. */
  void (*read_property)(struct ts_re_compiler *compiler, ts_re_members *members, int is_negated);
  /* Parses a class or a property under the flag v, or a group with modifiers. Returns NULL if none comes next. */
  ts_re_node *(*parse_atom)(struct ts_re_compiler *compiler);
  /* Reads the rest of a group's name, from the first character that is not plain ASCII. */
  void (*read_name)(struct ts_re_compiler *compiler, int is_at_start);
  /* A name without its escapes. */
  ts_string *(*plain_name)(ts_string *name);
  /* Whether the groups whose names start at these positions are in different alternatives. */
  int (*are_exclusive)(struct ts_re_compiler *compiler, ts_i32 first, ts_i32 second);
} ts_re_extras;

typedef struct ts_re_compiler {
  const ts_re_extras *extras; /* Or NULL. */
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
  ts_re_list names; /* The named groups, chained by hash: the latest of each chain, then each group's link. */
} ts_re_compiler;

#define TS_RE_END (-1)
#define TS_RE_POINT_LIMIT 0x110000
#define TS_RE_IS_UNICODE(compiler) ((compiler)->flags & TS_RE_UNICODE)
#define TS_RE_IS_CHARACTER(node) ((node)->kind == TS_RE_NODE_INSTRUCTION && (node)->operation <= TS_RE_SET)
#define TS_RE_HEADER(compiler) TS_RE_PROGRAM((compiler)->words.cell)

/* sets.c */
void ts_re_append(ts_re_list *list, ts_i32 word);
/* Adds the characters from `start` up to, but without, `end`. */
void ts_re_add_range(ts_re_list *set, ts_i32 start, ts_i32 end);
void ts_re_add_set(ts_re_list *set, const ts_re_list *other);
void ts_re_invert(ts_re_list *set);
int ts_re_contains(const ts_re_list *set, ts_i32 point);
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
/* Consumes the text up to and with the next parenthesis or bar that is neither escaped nor in a class. Returns that. */
ts_i32 ts_re_skip_to_structure(ts_re_compiler *compiler);

/* classes.c */
int ts_re_is_one_of(ts_i32 point, const char *characters);
/* Reads what follows \u. Returns -1 if that is no escape, which only Unicode mode refuses. */
ts_i32 ts_re_read_unicode_escape(ts_re_compiler *compiler);
/* Adds the set of \d, \s, \w or a capital of these, or with '.' the line terminators. */
void ts_re_add_named_set(ts_re_compiler *compiler, ts_re_list *set, ts_i32 letter);
/* Reads what follows a backslash. Returns its character, or -1 after adding a class to the set. */
ts_i32 ts_re_read_escape(ts_re_compiler *compiler, ts_re_list *set, int is_in_class);
/* Reads what follows an opening bracket. */
void ts_re_read_class(ts_re_compiler *compiler, ts_re_list *set);

/* properties.c */
/* Finds the members of a Unicode property, named as in the table, and tells whether the table has it. */
int ts_re_find_property(ts_re_members *members, ts_string *table, ts_string *name, int with_extensions);
void ts_re_read_property(ts_re_compiler *compiler, ts_re_members *members, int is_negated);

/* class-sets.c */
/* Parses a class or a property under the flag v, or returns NULL. */
ts_re_node *ts_re_parse_class_set(ts_re_compiler *compiler);

/* regexp.c */
ts_ref ts_re_compile(ts_string *source, ts_string *flags, const ts_re_extras *extras, ts_string *properties);

/* parse.c */
ts_re_node *ts_re_new_node(ts_i32 kind, ts_re_node *child);
ts_re_node *ts_re_set_node(ts_re_compiler *compiler, const ts_re_list *set);
ts_re_node *ts_re_character_node(ts_re_compiler *compiler, ts_i32 point);
/* Parses up to and with a closing parenthesis. */
ts_re_node *ts_re_parse_enclosed(ts_re_compiler *compiler);
ts_re_node *ts_re_parse(ts_re_compiler *compiler);

/* simplify.c */
void ts_re_simplify(ts_re_compiler *compiler, ts_re_node *node);

/* generate.c */
void ts_re_generate(ts_re_compiler *compiler, ts_re_node *root);

#endif

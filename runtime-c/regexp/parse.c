/* Parses a pattern into a tree. Character sets go straight into the program. */
#include "compiler.h"

#include "core/utf8.h"

#define NODE_REFERENCES 2
#define NAME_LINK(compiler, group) TS_RE_WORDS((compiler)->names.cell)[(compiler)->source->length + (group)]

static ts_re_node *parse_choice(ts_re_compiler *compiler);

ts_re_node *ts_re_new_node(ts_i32 kind, ts_re_node *child) {
  ts_re_node *node = ts_allocate(TS_TYPE_HANDLE, sizeof(ts_re_node));
  node->header.flags = NODE_REFERENCES;
  node->kind = kind;
  node->child = child;
  return node;
}

static ts_re_node *instruction(ts_i32 operation, ts_i32 operand_count, ts_i32 first, ts_i32 second) {
  ts_re_node *node = ts_re_new_node(TS_RE_NODE_INSTRUCTION, NULL);
  node->operation = operation;
  node->operand_count = operand_count;
  node->operands[0] = first;
  node->operands[1] = second;
  return node;
}

ts_re_node *ts_re_set_node(ts_re_compiler *compiler, const ts_re_list *set) {
  return instruction(compiler->is_behind ? TS_RE_SET_BEHIND : TS_RE_SET, 1, ts_re_store_set(compiler, set), 0);
}

ts_re_node *ts_re_character_node(ts_re_compiler *compiler, ts_i32 point) {
  ts_re_list set = {NULL, 0};
  int has_case = compiler->flags & TS_RE_IGNORE_CASE && point >= 'A';
  if (!has_case && !compiler->is_behind && point < 0xd800) return instruction(TS_RE_UNIT, 1, point, 0);
  ts_re_add_range(&set, point, point + 1);
  ts_re_add_other_cases(&set, compiler->flags);
  return ts_re_set_node(compiler, &set);
}

static ts_string *plain_name(ts_re_compiler *compiler, ts_string *name) {
  return compiler->extras != NULL ? compiler->extras->plain_name(name) : name;
}

/* Reads a name and its closing angle bracket. */
static ts_string *read_group_name(ts_re_compiler *compiler) {
  ts_i32 start = compiler->at;
  for (;; compiler->at++) {
    ts_i32 unit = ts_re_peek(compiler);
    int is_letter = ((unit | 32) >= 'a' && (unit | 32) <= 'z') || unit == '_' || unit == '$';
    if (!is_letter && !(unit >= '0' && unit <= '9' && compiler->at > start)) break;
  }
  if (compiler->extras != NULL) compiler->extras->read_name(compiler, compiler->at == start);
  if (compiler->at == start || !ts_re_accept(compiler, ">")) ts_re_refuse(compiler, "Invalid capture group name");
  return plain_name(compiler, ts_string_slice(compiler->source, start, compiler->at - 1));
}

/* There is a chain for each unit of the source, and so more chains than groups. */
static ts_i32 *chain_of(ts_re_compiler *compiler, ts_string *name) {
  ts_i32 chains = compiler->source->length;
  while (compiler->names.length < 2 * chains) ts_re_append(&compiler->names, 0);
  return TS_RE_WORDS(compiler->names.cell) + ts_string_hash(name) % (ts_u32)chains;
}

/* The first group along a chain, from `group` on, that has the name, or 0. */
static ts_i32 group_named(ts_re_compiler *compiler, ts_string *name, ts_i32 group) {
  for (; group != 0; group = NAME_LINK(compiler, group)) {
    ts_string *other = ts_regexp_group_name(compiler->words.cell, compiler->source, group);
    if (ts_string_equals(name, plain_name(compiler, other))) break;
  }
  return group;
}

static void declare_group(ts_re_compiler *compiler, ts_i32 name_start, ts_i32 name_end) {
  ts_re_append(&compiler->words, name_start);
  ts_re_append(&compiler->words, name_end);
  TS_RE_HEADER(compiler)->group_count++;
}

/* A reference may come before its group, so the groups are counted and named first. */
static void declare_groups(ts_re_compiler *compiler) {
  ts_i32 unit;
  declare_group(compiler, 0, 0);
  while ((unit = ts_re_skip_to_structure(compiler)) != TS_RE_END) {
    if (unit != '(') continue;
    if (!ts_re_accept(compiler, "?")) {
      declare_group(compiler, 0, 0);
    } else if (ts_re_accept(compiler, "<") && ts_re_peek(compiler) != '=' && ts_re_peek(compiler) != '!') {
      ts_i32 start = compiler->at;
      ts_string *name = read_group_name(compiler);
      ts_i32 *chain = chain_of(compiler, name), twin = group_named(compiler, name, *chain);
      ts_i32 twin_start = TS_RE_WORDS(compiler->words.cell)[TS_RE_NAME_SPAN(twin)];
      if (twin != 0 && !(compiler->extras != NULL && compiler->extras->are_exclusive(compiler, twin_start, start)))
        ts_re_refuse(compiler, "Duplicate capture group name");
      NAME_LINK(compiler, TS_RE_HEADER(compiler)->group_count) = *chain;
      *chain = TS_RE_HEADER(compiler)->group_count;
      declare_group(compiler, start, compiler->at - 1);
      TS_RE_HEADER(compiler)->has_names = 1;
    }
  }
  compiler->at = 0;
}

static ts_re_node *reference_node(ts_re_compiler *compiler, ts_i32 group) {
  compiler->has_references = 1;
  return instruction(TS_RE_REFERENCE, 2, group, compiler->is_behind | (compiler->flags & TS_RE_IGNORE_CASE));
}

/* At most one of the groups that share a name has matched, and a reference to any other matches nothing. */
static ts_re_node *parse_named_reference(ts_re_compiler *compiler) {
  ts_re_node *references = NULL;
  ts_i32 group;
  ts_string *name;
  if (!ts_re_accept(compiler, "<")) ts_re_refuse(compiler, "Invalid named reference");
  name = read_group_name(compiler);
  group = *chain_of(compiler, name);
  while ((group = group_named(compiler, name, group)) != 0) {
    ts_re_node *node = reference_node(compiler, group);
    node->next = references;
    references = node;
    group = NAME_LINK(compiler, group);
  }
  if (references == NULL) ts_re_refuse(compiler, "Invalid named capture referenced");
  return ts_re_new_node(TS_RE_NODE_SEQUENCE, references);
}

/* Returns NULL, and consumes nothing, if the escape is not a backreference. */
static ts_re_node *parse_reference(ts_re_compiler *compiler) {
  ts_i32 start = compiler->at, group;
  if ((TS_RE_IS_UNICODE(compiler) || TS_RE_HEADER(compiler)->has_names) && ts_re_accept(compiler, "k"))
    return parse_named_reference(compiler);
  group = ts_re_peek(compiler) == '0' ? 0 : ts_re_read_number(compiler, 10, TS_RE_UNBOUNDED);
  if (group > 0 && group < TS_RE_HEADER(compiler)->group_count) return reference_node(compiler, group);
  compiler->at = start;
  return NULL;
}

static ts_re_node *parse_escape(ts_re_compiler *compiler) {
  ts_re_list set = {NULL, 0};
  ts_re_node *reference = parse_reference(compiler);
  ts_i32 point;
  if (reference != NULL) return reference;
  point = ts_re_read_escape(compiler, &set, 0);
  if (point >= 0) return ts_re_character_node(compiler, point);
  if (TS_RE_IS_UNICODE(compiler)) ts_re_add_other_cases(&set, compiler->flags);
  return ts_re_set_node(compiler, &set);
}

ts_re_node *ts_re_parse_enclosed(ts_re_compiler *compiler) {
  ts_re_node *node = parse_choice(compiler);
  if (!ts_re_accept(compiler, ")")) ts_re_refuse(compiler, "Unterminated group");
  return node;
}

static ts_re_node *parse_look(ts_re_compiler *compiler, int is_behind, ts_i32 ending) {
  int was_behind = compiler->is_behind;
  ts_re_node *node;
  compiler->is_behind = is_behind;
  node = ts_re_new_node(TS_RE_NODE_LOOK, ts_re_parse_enclosed(compiler));
  node->operation = ending;
  node->operands[1] = is_behind;
  compiler->is_behind = was_behind;
  return node;
}

static ts_re_node *parse_group(ts_re_compiler *compiler) {
  ts_re_node *open, *body;
  ts_i32 group;
  if (ts_re_accept(compiler, "?:")) return ts_re_parse_enclosed(compiler);
  if (ts_re_accept(compiler, "?=")) return parse_look(compiler, 0, TS_RE_LOOK_SUCCEEDED);
  if (ts_re_accept(compiler, "?!")) return parse_look(compiler, 0, TS_RE_LOOK_REFUTED);
  if (ts_re_accept(compiler, "?<"))
    read_group_name(compiler);
  else if (ts_re_peek(compiler) == '?')
    ts_re_refuse(compiler, "Invalid group");
  group = compiler->next_group++;
  open = instruction(TS_RE_MARK, 1, 2 * group + compiler->is_behind, 0);
  body = ts_re_parse_enclosed(compiler);
  open->next = body;
  body->next = instruction(TS_RE_MARK, 1, 2 * group + !compiler->is_behind, 0);
  return ts_re_new_node(TS_RE_NODE_SEQUENCE, open);
}

/* Consumes a quantifier if one comes next, and stores its least and greatest count. */
static int read_quantifier(ts_re_compiler *compiler, ts_i32 *counts) {
  ts_i32 start = compiler->at, mark = ts_re_read(compiler);
  counts[0] = mark == '+';
  counts[1] = mark == '?' ? 1 : TS_RE_UNBOUNDED;
  if (mark == '*' || mark == '+' || mark == '?') return 1;
  if (mark == '{') {
    counts[0] = counts[1] = ts_re_read_number(compiler, 10, TS_RE_UNBOUNDED);
    if (ts_re_accept(compiler, ",")) counts[1] = ts_re_read_number(compiler, 10, TS_RE_UNBOUNDED);
    if (counts[1] < 0) counts[1] = TS_RE_UNBOUNDED;
    if (counts[0] >= 0 && ts_re_accept(compiler, "}")) return 1;
    if (TS_RE_IS_UNICODE(compiler)) ts_re_refuse(compiler, "Incomplete quantifier");
  }
  compiler->at = start;
  return 0;
}

static ts_re_node *parse_atom(ts_re_compiler *compiler) {
  ts_re_list set = {NULL, 0};
  ts_i32 counts[2], point;
  ts_re_node *extra;
  if (read_quantifier(compiler, counts)) ts_re_refuse(compiler, "Nothing to repeat");
  if (compiler->extras != NULL && (extra = compiler->extras->parse_atom(compiler)) != NULL) return extra;
  point = ts_re_read(compiler);
  if (point == '(') return parse_group(compiler);
  if (point == '\\') return parse_escape(compiler);
  if (point == '[') {
    ts_re_read_class(compiler, &set);
  } else if (point == '.') {
    if (!(compiler->flags & TS_RE_DOT_ALL)) ts_re_add_named_set(compiler, &set, '.');
    ts_re_invert(&set);
  } else {
    if (TS_RE_IS_UNICODE(compiler) && (point == ']' || point == '}'))
      ts_re_refuse(compiler, "Lone quantifier brackets");
    return ts_re_character_node(compiler, point);
  }
  return ts_re_set_node(compiler, &set);
}

/* Parses an assertion that no quantifier may follow, or returns NULL. */
static ts_re_node *parse_assertion(ts_re_compiler *compiler) {
  ts_re_list word = {NULL, 0};
  int is_multiline = compiler->flags & TS_RE_MULTILINE, is_boundary;
  if (ts_re_accept(compiler, "^")) return instruction(is_multiline ? TS_RE_LINE_START : TS_RE_TEXT_START, 0, 0, 0);
  if (ts_re_accept(compiler, "$")) return instruction(is_multiline ? TS_RE_LINE_END : TS_RE_TEXT_END, 0, 0, 0);
  if (ts_re_accept(compiler, "(?<=")) return parse_look(compiler, 1, TS_RE_LOOK_SUCCEEDED);
  if (ts_re_accept(compiler, "(?<!")) return parse_look(compiler, 1, TS_RE_LOOK_REFUTED);
  is_boundary = ts_re_accept(compiler, "\\b");
  if (!is_boundary && !ts_re_accept(compiler, "\\B")) return NULL;
  ts_re_add_named_set(compiler, &word, 'w');
  return instruction(TS_RE_BOUNDARY, 2, ts_re_store_set(compiler, &word), is_boundary);
}

static ts_re_node *parse_term(ts_re_compiler *compiler) {
  ts_i32 first_group = compiler->next_group, counts[2];
  ts_re_node *node = parse_assertion(compiler);
  if (node != NULL) return node;
  node = parse_atom(compiler);
  if (!read_quantifier(compiler, counts)) return node;
  if (node->kind == TS_RE_NODE_LOOK && TS_RE_IS_UNICODE(compiler)) ts_re_refuse(compiler, "Invalid quantifier");
  if (counts[0] > counts[1]) ts_re_refuse(compiler, "numbers out of order in {} quantifier");
  node = ts_re_new_node(ts_re_accept(compiler, "?") ? TS_RE_NODE_LAZY : TS_RE_NODE_GREEDY, node);
  node->operands[0] = counts[0];
  node->operands[1] = counts[1];
  node->first_group = first_group;
  node->end_group = compiler->next_group;
  return node;
}

static ts_re_node *parse_sequence(ts_re_compiler *compiler) {
  ts_re_node *sequence = ts_re_new_node(TS_RE_NODE_SEQUENCE, NULL), **link = &sequence->child;
  ts_i32 next;
  while ((next = ts_re_peek(compiler)) != TS_RE_END && next != '|' && next != ')') {
    ts_re_node *term = parse_term(compiler);
    term->next = *link;
    *link = term;
    if (!compiler->is_behind) link = &term->next;
  }
  return sequence;
}

static ts_re_node *parse_choice(ts_re_compiler *compiler) {
  ts_re_node *first, *last;
  TS_CHECK_STACK();
  first = last = parse_sequence(compiler);
  for (; ts_re_accept(compiler, "|"); last = last->next) last->next = parse_sequence(compiler);
  return first == last ? first : ts_re_new_node(TS_RE_NODE_CHOICE, first);
}

ts_re_node *ts_re_parse(ts_re_compiler *compiler) {
  ts_re_node *root;
  declare_groups(compiler);
  compiler->next_group = 1;
  root = parse_choice(compiler);
  if (ts_re_peek(compiler) != TS_RE_END) ts_re_refuse(compiler, "Unmatched ')'");
  return root;
}

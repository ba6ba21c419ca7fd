/* Makes one set of any part of a pattern that only chooses one character. Patterns that are put together from named
 * pieces are full of such parts, and a set needs no backtracking. */
#include "compiler.h"

static void add_members(ts_re_compiler *compiler, ts_re_list *list, const ts_re_node *character) {
  ts_i32 operand = character->operands[0], at;
  const ts_i32 *set = TS_RE_WORDS(compiler->words.cell) + (character->operation == TS_RE_SET ? operand : 0);
  if (character->operation == TS_RE_UNIT) {
    ts_re_add_range(list, operand, operand + 1);
  } else if (set[TS_RE_LATIN1_WORDS] == 0) {
    for (at = 0; at < 256; at++)
      if (TS_RE_HAS_LATIN1(set, at)) ts_re_add_range(list, at, at + 1);
  } else {
    for (at = 0; at < set[TS_RE_LATIN1_WORDS]; at += 2)
      ts_re_add_range(list, set[TS_RE_GUARD_WORDS + at], set[TS_RE_GUARD_WORDS + at + 1]);
  }
}

static void replace(ts_re_node *node, const ts_re_node *other, ts_re_node *next) {
  ts_header header = node->header;
  *node = *other;
  node->header = header;
  node->next = next;
}

/* Joins a node with the character after it, if the first is another alternative or a lookahead for one character. */
static int join_next(ts_re_compiler *compiler, ts_re_node *node, int is_choice) {
  ts_re_node *next = node->next;
  ts_re_list set = {NULL, 0};
  if (next == NULL || !TS_RE_IS_CHARACTER(next)) return 0;
  if (is_choice ? !TS_RE_IS_CHARACTER(node) : node->kind != TS_RE_NODE_LOOK || !TS_RE_IS_CHARACTER(node->child))
    return 0;
  add_members(compiler, &set, next);
  if (is_choice) {
    for (; next->next != NULL && TS_RE_IS_CHARACTER(next->next); next = next->next)
      add_members(compiler, &set, next->next);
    add_members(compiler, &set, node);
  } else {
    /* What is left out is all that the character or the lookahead refuses. */
    ts_re_list refused = {NULL, 0};
    add_members(compiler, &refused, node->child);
    if (node->operation == TS_RE_LOOK_SUCCEEDED) ts_re_invert(&refused);
    ts_re_invert(&set);
    ts_re_add_set(&set, &refused);
    ts_re_invert(&set);
  }
  replace(node, ts_re_set_node(compiler, &set), next->next);
  return 1;
}

void ts_re_simplify(ts_re_compiler *compiler, ts_re_node *node) {
  ts_re_node *child, *previous = NULL;
  TS_CHECK_STACK();
  for (child = node->child; child != NULL; child = child->next) ts_re_simplify(compiler, child);
  if (node->kind != TS_RE_NODE_SEQUENCE && node->kind != TS_RE_NODE_CHOICE) return;
  for (child = node->child; child != NULL; previous = child, child = child->next) {
    int is_choice = node->kind == TS_RE_NODE_CHOICE;
    if (join_next(compiler, child, is_choice) && previous != NULL && join_next(compiler, previous, is_choice))
      child = previous;
  }
  if (node->child != NULL && node->child->next == NULL) replace(node, node->child, node->next);
}

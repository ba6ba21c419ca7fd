/* Turns a pattern's tree into instructions. Knowing which units may start each node, and what follows it, lets most
 * choices be made without backtracking. */
#include "compiler.h"

#include <string.h>

#define WORD(compiler, offset) (TS_RE_WORDS((compiler)->words.cell)[offset])
#define HERE(compiler) ((compiler)->words.length)
#define ALL 0xffffffffu
/* Looking at more nodes ahead than this gains nothing, and would take quadratic time. */
#define HORIZON 32

static const ts_re_guard anything = {{ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL}};
static const ts_re_guard line_ends = {{1 << 10 | 1 << 13, 0, 0, 0, 0, 0, 0, 0, 1}};

static void generate(ts_re_compiler *compiler, ts_re_node *node, const ts_re_guard *follow);

static void widen(ts_re_guard *guard, const ts_re_guard *other) {
  int index;
  for (index = 0; index < TS_RE_GUARD_WORDS; index++) guard->words[index] |= other->words[index];
}

static int overlap(const ts_re_guard *a, const ts_re_guard *b) {
  int index;
  for (index = 0; index < TS_RE_LATIN1_WORDS; index++) {
    if (a->words[index] & b->words[index]) return 1;
  }
  return a->words[index] && b->words[index];
}

static void analyze_instruction(ts_re_compiler *compiler, ts_re_node *node) {
  ts_i32 operation = node->operation, operand = node->operands[0];
  node->may_be_empty = operation > TS_RE_SET_BEHIND;
  if (operation == TS_RE_UNIT)
    node->first.words[operand < 256 ? operand >> 5 : 8] = (ts_u32)1 << (operand & 31);
  else if (operation == TS_RE_SET)
    memcpy(&node->first, &WORD(compiler, operand), sizeof(ts_re_guard));
  else if (operation == TS_RE_SET_BEHIND || operation == TS_RE_REFERENCE)
    node->first = anything;
  else if (operation == TS_RE_LINE_END)
    node->first = line_ends;
  else
    node->is_transparent = operation != TS_RE_TEXT_END;
}

static void analyze(ts_re_compiler *compiler, ts_re_node *node) {
  ts_re_node *child;
  TS_CHECK_STACK();
  if (node->kind == TS_RE_NODE_INSTRUCTION) {
    analyze_instruction(compiler, node);
    return;
  }
  node->may_be_empty = node->is_transparent = node->kind != TS_RE_NODE_CHOICE && node->operands[0] == 0;
  for (child = node->child; child != NULL; child = child->next) {
    analyze(compiler, child);
    if (node->kind == TS_RE_NODE_SEQUENCE) {
      if (node->is_transparent) widen(&node->first, &child->first);
      node->may_be_empty &= child->may_be_empty;
      node->is_transparent &= child->is_transparent;
    } else if (node->kind == TS_RE_NODE_LOOK) {
      if (node->operation == TS_RE_LOOK_REFUTED || node->operands[1] || child->is_transparent) continue;
      node->first = child->first;
      node->is_transparent = 0;
    } else {
      widen(&node->first, &child->first);
      node->may_be_empty |= child->may_be_empty;
      node->is_transparent |= child->is_transparent;
    }
  }
}

static ts_re_guard guard_of(const ts_re_node *node, const ts_re_guard *follow) {
  ts_re_guard guard = node->first;
  if (node->is_transparent) widen(&guard, follow);
  return guard;
}

static void emit(ts_re_compiler *compiler, ts_i32 word) {
  ts_re_append(&compiler->words, word);
}

/* Returns the offset of the operand. */
static ts_i32 emit_pair(ts_re_compiler *compiler, ts_i32 operation, ts_i32 operand) {
  emit(compiler, operation);
  emit(compiler, operand);
  return HERE(compiler) - 1;
}

static void emit_guard(ts_re_compiler *compiler, const ts_re_guard *guard) {
  int index;
  for (index = 0; index < TS_RE_GUARD_WORDS; index++) emit(compiler, (ts_i32)guard->words[index]);
}

/* Jumps whose target is still to come are chained through their operands, ending with 0. */
static void land(ts_re_compiler *compiler, ts_i32 chain) {
  while (chain != 0) {
    ts_i32 earlier = WORD(compiler, chain);
    WORD(compiler, chain) = HERE(compiler);
    chain = earlier;
  }
}

static ts_i32 emit_try(ts_re_compiler *compiler, ts_i32 operation, ts_i32 chain, const ts_re_guard *guard) {
  chain = emit_pair(compiler, operation, chain);
  emit_guard(compiler, guard);
  return chain;
}

static ts_i32 emit_jump_if_below(ts_re_compiler *compiler, ts_i32 chain, ts_i32 counter, ts_i32 limit) {
  chain = emit_pair(compiler, TS_RE_JUMP_IF_BELOW, chain);
  emit_pair(compiler, counter, limit);
  return chain;
}

static void emit_store(ts_re_compiler *compiler, ts_i32 target, ts_i32 value) {
  emit_pair(compiler, TS_RE_STORE, target);
  emit(compiler, value);
}

static void generate_sequence(ts_re_compiler *compiler, ts_re_node *node, const ts_re_guard *follow) {
  for (; node != NULL; node = node->next) {
    ts_re_guard next = {{0}};
    const ts_re_node *later = node->next;
    int distance = 0;
    for (; later != NULL && distance < HORIZON; later = later->next, distance++) {
      widen(&next, &later->first);
      if (!later->is_transparent) break;
    }
    if (later == NULL || distance == HORIZON) widen(&next, later == NULL ? follow : &anything);
    generate(compiler, node, &next);
  }
}

/* Whether the next unit alone decides between entering a node and taking another path. */
static int is_decided(const ts_re_compiler *compiler, const ts_re_node *node, const ts_re_guard *other) {
  return !node->may_be_empty && !compiler->is_behind && !overlap(&node->first, other);
}

static void generate_choice(ts_re_compiler *compiler, ts_re_node *option, const ts_re_guard *follow) {
  ts_i32 exits = 0;
  for (; option->next != NULL; option = option->next) {
    ts_re_guard guard = guard_of(option, follow), rest = {{0}};
    const ts_re_node *later = option->next;
    ts_i32 otherwise, distance;
    for (distance = 0; later != NULL && distance < HORIZON; later = later->next, distance++) {
      ts_re_guard other = guard_of(later, follow);
      widen(&rest, &other);
    }
    otherwise =
        emit_try(compiler, !later && is_decided(compiler, option, &rest) ? TS_RE_BRANCH : TS_RE_TRY_NEXT, 0, &guard);
    generate(compiler, option, follow);
    exits = emit_pair(compiler, TS_RE_JUMP, exits);
    land(compiler, otherwise);
  }
  generate(compiler, option, follow);
  land(compiler, exits);
}

static void generate_look(ts_re_compiler *compiler, ts_re_node *node) {
  ts_i32 state = compiler->register_count, exit = 0;
  int was_behind = compiler->is_behind;
  ts_re_guard guard = guard_of(node->child, &anything);
  compiler->register_count += 2;
  emit_pair(compiler, TS_RE_LOOK, state);
  if (node->operation == TS_RE_LOOK_REFUTED) exit = emit_try(compiler, TS_RE_TRY_NEXT, 0, &guard);
  compiler->is_behind = node->operands[1];
  generate(compiler, node->child, &anything);
  compiler->is_behind = was_behind;
  emit_pair(compiler, node->operation, state);
  land(compiler, exit);
}

static void emit_run(ts_re_compiler *compiler, ts_i32 set, const ts_i32 *counts, int gives_back,
                     const ts_re_guard *follow) {
  emit_pair(compiler, TS_RE_RUN, set);
  emit_pair(compiler, counts[0], counts[1]);
  emit(compiler, gives_back);
  emit_guard(compiler, follow);
}

/* A greedy loop over one character, which needs one backtracking entry at most. */
static void generate_run(ts_re_compiler *compiler, ts_re_node *node, const ts_re_guard *follow) {
  ts_re_node *body = node->child;
  ts_i32 set = body->operands[0];
  if (body->operation == TS_RE_UNIT) {
    ts_re_list single = {NULL, 0};
    ts_i32 past_set = emit_pair(compiler, TS_RE_JUMP, 0);
    ts_re_add_range(&single, set, set + 1);
    set = ts_re_store_set(compiler, &single);
    land(compiler, past_set);
  }
  widen(&compiler->consumed, &body->first);
  emit_run(compiler, set, node->operands, overlap(&body->first, follow), follow);
}

/* One word of the set of units that a node is sure to match by themselves, and in no other way. */
static ts_u32 sole_steps(const ts_re_node *node, int word) {
  const ts_re_node *child = node->child;
  ts_u32 steps = 0, others = 0;
  if (TS_RE_IS_CHARACTER(node)) return node->first.words[word];
  if (node->kind == TS_RE_NODE_CHOICE && !node->is_transparent) {
    for (; child != NULL; others |= child->first.words[word], child = child->next)
      steps = (steps & ~child->first.words[word]) | (sole_steps(child, word) & ~others);
    return steps;
  }
  if (node->kind != TS_RE_NODE_SEQUENCE || child == NULL) return 0;
  for (; child->next != NULL; child = child->next) {
    if (child->kind != TS_RE_NODE_LOOK || child->operation != TS_RE_LOOK_REFUTED || child->child->is_transparent)
      return 0;
    others |= child->child->first.words[word];
  }
  return sole_steps(child, word) & ~others;
}

/* Takes a loop past all the Latin-1 units at which it could neither stop nor do anything but take one step. */
static void generate_skip(ts_re_compiler *compiler, const ts_re_node *body, const ts_re_guard *follow) {
  static const ts_i32 any_count[2] = {0, TS_RE_UNBOUNDED};
  ts_re_guard skipped = {{0}};
  ts_i32 past_set, set, index;
  for (index = 0; index < TS_RE_LATIN1_WORDS; index++)
    skipped.words[index] = sole_steps(body, index) & ~follow->words[index];
  if (!overlap(&skipped, &anything)) return;
  past_set = emit_pair(compiler, TS_RE_JUMP, 0);
  set = HERE(compiler);
  emit_guard(compiler, &skipped);
  land(compiler, past_set);
  emit_run(compiler, set, any_count, 0, follow);
}

static void generate_iteration(ts_re_compiler *compiler, ts_re_node *node, ts_i32 counter, const ts_re_guard *follow) {
  ts_i32 start = node->child->may_be_empty ? compiler->register_count++ : 0, group, accepted;
  if (start != 0) emit_pair(compiler, TS_RE_MARK, start);
  for (group = 2 * node->first_group; group < 2 * node->end_group; group++) emit_store(compiler, group, -1);
  generate(compiler, node->child, follow);
  if (start != 0) {
    /* An iteration past the least count must consume something. */
    emit_pair(compiler, TS_RE_PROGRESS, start);
    accepted = HERE(compiler);
    emit(compiler, 0);
    if (counter != 0) accepted = emit_jump_if_below(compiler, accepted, counter, node->operands[0]);
    emit(compiler, TS_RE_FAIL);
    land(compiler, accepted);
  }
  if (counter != 0) emit_pair(compiler, TS_RE_INCREMENT, counter);
}

static void generate_loop(ts_re_compiler *compiler, ts_re_node *node, const ts_re_guard *follow) {
  ts_i32 least = node->operands[0], most = node->operands[1], counter = 0, entries = 0, exits = 0, top;
  int is_optional = least == 0 && most == 1;
  ts_re_guard again = *follow, guard;
  if (!is_optional) widen(&again, &node->child->first);
  guard = guard_of(node->child, &again);
  if (!is_optional && (most != TS_RE_UNBOUNDED || least > !node->child->may_be_empty)) {
    counter = compiler->register_count++;
    emit_store(compiler, counter, 0);
  } else if (least == 1) {
    entries = emit_pair(compiler, TS_RE_JUMP, 0);
  }
  top = HERE(compiler);
  if (counter != 0) {
    ts_i32 allowed;
    entries = emit_jump_if_below(compiler, 0, counter, least);
    allowed = emit_jump_if_below(compiler, 0, counter, most);
    exits = emit_pair(compiler, TS_RE_JUMP, 0);
    land(compiler, allowed);
  } else if (!is_optional && node->first_group == node->end_group) {
    generate_skip(compiler, node->child, follow);
  }
  if (is_decided(compiler, node->child, follow)) {
    exits = emit_try(compiler, TS_RE_BRANCH, exits, &guard);
  } else if (node->kind == TS_RE_NODE_GREEDY) {
    exits = emit_try(compiler, TS_RE_TRY_NEXT, exits, &guard);
  } else {
    exits = emit_try(compiler, TS_RE_TRY_TARGET, exits, follow);
  }
  land(compiler, entries);
  generate_iteration(compiler, node, counter, &again);
  if (!is_optional) emit_pair(compiler, TS_RE_JUMP, top);
  land(compiler, exits);
}

static int is_punctuation(ts_i32 unit) {
  return unit > ' ' && (unit < '0' || unit > '9') && ((unit | 32) < 'a' || (unit | 32) > 'z');
}

/* The landmark is the first punctuation mark that each match must hold, or else the unit that it must start with. */
static void consider_landmark(ts_re_compiler *compiler, ts_i32 unit) {
  ts_re_program *program = TS_RE_HEADER(compiler);
  if (unit > 255 || is_punctuation(program->landmark)) return;
  if (!is_punctuation(unit) && overlap(&compiler->consumed, &anything)) return;
  program->landmark = unit;
  program->before_landmark = compiler->consumed;
}

static void generate_instruction(ts_re_compiler *compiler, const ts_re_node *node) {
  ts_i32 index, operation = node->operation;
  if (compiler->uncertainty == 0) {
    if (operation == TS_RE_UNIT) consider_landmark(compiler, node->operands[0]);
    /* Each path to a match sets this register again, and only a backreference could read it sooner. */
    if (operation == TS_RE_MARK && !compiler->has_references) operation = TS_RE_NOTE;
  }
  widen(&compiler->consumed, &node->first);
  emit(compiler, operation);
  for (index = 0; index < node->operand_count; index++) emit(compiler, node->operands[index]);
}

static void generate(ts_re_compiler *compiler, ts_re_node *node, const ts_re_guard *follow) {
  int is_uncertain = node->kind > TS_RE_NODE_SEQUENCE;
  TS_CHECK_STACK();
  compiler->uncertainty += is_uncertain;
  switch (node->kind) {
  case TS_RE_NODE_INSTRUCTION:
    generate_instruction(compiler, node);
    break;
  case TS_RE_NODE_SEQUENCE:
    generate_sequence(compiler, node->child, follow);
    break;
  case TS_RE_NODE_CHOICE:
    generate_choice(compiler, node->child, follow);
    break;
  case TS_RE_NODE_LOOK:
    generate_look(compiler, node);
    break;
  default:
    if (TS_RE_IS_CHARACTER(node->child) &&
        (node->kind == TS_RE_NODE_GREEDY || is_decided(compiler, node->child, follow)))
      generate_run(compiler, node, follow);
    else
      generate_loop(compiler, node, follow);
  }
  compiler->uncertainty -= is_uncertain;
}

/* Notes what the first instruction says about where a match can start. */
static void plan_search(ts_re_compiler *compiler) {
  ts_re_program *program = TS_RE_HEADER(compiler);
  const ts_i32 *first = &WORD(compiler, program->code);
  while (first[0] == TS_RE_NOTE || first[0] == TS_RE_MARK) first += 2;
  program->is_anchored = first[0] == TS_RE_TEXT_START;
  if (first[0] == TS_RE_RUN && first[3] == TS_RE_UNBOUNDED && !compiler->has_references)
    program->leading_run = first[1];
}

void ts_re_generate(ts_re_compiler *compiler, ts_re_node *root) {
  ts_re_simplify(compiler, root);
  analyze(compiler, root);
  compiler->register_count = 2 * TS_RE_HEADER(compiler)->group_count;
  TS_RE_HEADER(compiler)->first = guard_of(root, &anything);
  TS_RE_HEADER(compiler)->landmark = -1;
  TS_RE_HEADER(compiler)->code = HERE(compiler);
  generate(compiler, root, &anything);
  emit(compiler, TS_RE_DONE);
  plan_search(compiler);
  TS_RE_HEADER(compiler)->registers = HERE(compiler);
  while (compiler->register_count-- > 0) emit(compiler, 0);
}

/* Expands the DEFLATE stream (RFC 1951) in which a large program keeps its string literals. The compiler wrote it,
 * so nothing is checked. */
#include "string.h"

#define MAX_CODE_BITS 15
#define LITERAL_SYMBOLS 288
#define DISTANCE_SYMBOLS 32
#define END_OF_BLOCK 256
#define STORED_BLOCK 0
#define FIXED_BLOCK 1

typedef struct reader {
  const unsigned char *next;
  ts_u32 bits; /* The unread bits of a byte, below a leading 1. */
} reader;

/* A canonical Huffman code: how many symbols have each length, and the symbols in the order of their codes. */
typedef struct code {
  ts_i32 counts[MAX_CODE_BITS + 1];
  unsigned short symbols[LITERAL_SYMBOLS];
} code;

TS_ALWAYS_INLINE ts_i32 read_bit(reader *input) {
  ts_u32 bits = input->bits == 1 ? *input->next++ | 0x100u : input->bits;
  input->bits = bits >> 1;
  return bits & 1;
}

static ts_i32 read_number(reader *input, int width) {
  ts_i32 number = 0, bit;
  for (bit = 0; bit < width; bit++) number |= read_bit(input) << bit;
  return number;
}

static ts_i32 read_symbol(reader *input, const code *table) {
  reader local = *input;
  const ts_i32 *count = table->counts;
  ts_i32 rank = 0, skipped = 0;
  while ((rank = rank * 2 + read_bit(&local)) >= *++count) {
    rank -= *count;
    skipped += *count;
  }
  *input = local;
  return table->symbols[skipped + rank];
}

static void build(code *table, const unsigned char *lengths, int count) {
  int length, symbol, placed = 0;
  for (length = 1; length <= MAX_CODE_BITS; length++) {
    int first = placed;
    for (symbol = 0; symbol < count; symbol++)
      if (lengths[symbol] == length) table->symbols[placed++] = (unsigned short)symbol;
    table->counts[length] = placed - first;
  }
}

static void read_codes(reader *input, int is_fixed, code *literals, code *distances) {
  static const char order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  unsigned char lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
  int literal_count = LITERAL_SYMBOLS, distance_count = DISTANCE_SYMBOLS, at, given;
  if (is_fixed) {
    for (at = 0; at < (int)sizeof lengths; at++)
      lengths[at] = at < 144 ? 8 : at < 256 ? 9 : at < 280 ? 7 : at < 288 ? 8 : 5;
  } else {
    literal_count = read_number(input, 5) + 257;
    distance_count = read_number(input, 5) + 1;
    given = read_number(input, 4) + 4;
    for (at = 0; at < (int)sizeof order; at++)
      lengths[(int)order[at]] = (unsigned char)(at < given ? read_number(input, 3) : 0);
    build(literals, lengths, sizeof order);
    for (at = 0; at < literal_count + distance_count;) {
      int symbol = read_symbol(input, literals), length = symbol < 16 ? symbol : symbol == 16 ? lengths[at - 1] : 0;
      int repeats = symbol < 16 ? 1 : symbol == 18 ? read_number(input, 7) + 11 : read_number(input, symbol - 14) + 3;
      while (repeats-- > 0) lengths[at++] = (unsigned char)length;
    }
  }
  build(literals, lengths, literal_count);
  build(distances, lengths + literal_count, distance_count);
}

/* Lengths and distances have 2^`step` symbols for each doubling, and the bits that follow pick within one. */
static ts_i32 read_ranged(reader *input, ts_i32 symbol, int step) {
  int extra = (symbol >> step) - 1;
  return extra <= 0 ? symbol : (((1 << step) + symbol % (1 << step)) << extra) + read_number(input, extra);
}

static unsigned char *expand_block(reader *input, int is_fixed, unsigned char *target) {
  code literals, distances;
  ts_i32 symbol;
  read_codes(input, is_fixed, &literals, &distances);
  while ((symbol = read_symbol(input, &literals)) != END_OF_BLOCK) {
    if (symbol < END_OF_BLOCK) {
      *target++ = (unsigned char)symbol;
    } else {
      ts_i32 length = symbol == 285 ? 258 : read_ranged(input, symbol - 257, 2) + 3;
      const unsigned char *source = target - 1 - read_ranged(input, read_symbol(input, &distances), 1);
      while (length-- > 0) *target++ = *source++;
    }
  }
  return target;
}

const unsigned char *ts_inflate(unsigned char *target, const unsigned char *stream) {
  unsigned char *end = target;
  reader input;
  int is_last;
  input.next = stream;
  input.bits = 1;
  do {
    ts_i32 kind, length;
    is_last = read_number(&input, 1);
    if ((kind = read_number(&input, 2)) != STORED_BLOCK) {
      end = expand_block(&input, kind == FIXED_BLOCK, end);
      continue;
    }
    input.bits = 1;
    length = read_number(&input, 16);
    for (input.next += 2; length > 0; length--) *end++ = *input.next++;
  } while (!is_last);
  return target;
}

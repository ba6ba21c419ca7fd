#include "trace.h"

#include "exception.h"
#include "string.h"

#include <string.h>

typedef const unsigned char *table_position;

/* Reading numbers is most of the cost of making an error, but a 32-bit program has no room for the copies. */
#if TS_WORD_BITS == 64
#define NUMBER_READER TS_ALWAYS_INLINE
#else
#define NUMBER_READER static TS_NOINLINE
#endif

/* Seven bits to a byte, lowest first. */
NUMBER_READER ts_u32 read_number(table_position *at) {
  ts_u32 number = 0, shift = 0, byte;
  if (TS_WORD_BITS == 64 && **at < 128) return *(*at)++;
  do {
    byte = *(*at)++;
    number |= (byte & 127) << shift;
    shift += 7;
  } while (byte >= 128);
  return number;
}

static const char *read_text(table_position *at) {
  const char *text = (const char *)*at;
  *at += strlen(text) + 1;
  return text;
}

ts_string *ts_trace_frame(ts_string *trace, ts_i32 index) {
  const unsigned char *units = TS_NARROW_UNITS(trace) + TS_TRACE_FRAME_SIZE * index;
  ts_u32 frame = (ts_u32)units[0] << 16 | (ts_u32)units[1] << 8 | units[2];
  table_position at = ts_trace_functions;
  const char *path = NULL;
  read_number(&at);
  for (;;) {
    ts_u32 span = read_number(&at), lines_before = read_number(&at);
    const char *text = read_text(&at);
    if (span == 0) path = text;
    if (frame < span) return ts_describe_place(text, path, frame == 0 ? 0 : lines_before + frame);
    frame -= span;
  }
}

typedef struct capture {
  ts_i32 length, room;
  /* Frames below this are in the constructors of errors, with which no trace starts. */
  ts_u32 first_ordinary;
  unsigned char units[TS_TRACE_FRAME_SIZE * TS_MAX_TRACE_FRAMES];
} capture;

static void add_frame(capture *trace, ts_u32 frame) {
  unsigned char *units = trace->units + trace->length;
  if (trace->length == trace->room || (trace->length == 0 && frame < trace->first_ordinary)) return;
  units[0] = (unsigned char)(frame >> 16);
  units[1] = (unsigned char)(frame >> 8);
  units[2] = (unsigned char)frame;
  trace->length += TS_TRACE_FRAME_SIZE;
}

#if defined(TS_TRACE_BY_SIZES) || defined(TS_TRACE_BY_CHAIN)

/* compiler/link/traces/table.ts describes the table of calls. */
#if defined(__APPLE__) && defined(__ELF__)
const unsigned char *__appendix(void);
#define CALLS __appendix()
#else
extern const unsigned char ts_trace_calls[];
#define CALLS ts_trace_calls
#endif

/* Adds the frames of the call that returns to `address`, and gives the words in its caller's C frame, if known. */
static ts_u32 add_call(capture *trace, size_t address) {
  table_position at = CALLS;
  size_t offset = address - (size_t)ts_capture_trace + read_number(&at);
  ts_u32 frame = 0;
  for (;;) {
    ts_u32 span = read_number(&at), length = read_number(&at);
    if (span == 0) return 0;
    if (offset < span) break;
    offset -= span;
    at += length;
  }
  for (;;) {
    ts_u32 span = read_number(&at), shape = read_number(&at), depth = shape & 7;
    if (depth == 7) depth = read_number(&at);
    for (; depth != 0; depth--) {
      ts_u32 step = read_number(&at);
      frame += step & 1 ? ~(step >> 1) : step >> 1;
      if (offset < span) add_frame(trace, frame);
    }
    if (offset < span) return shape >> 3;
    offset -= span;
  }
}

/* Each return address is the word after the one that `frame` points to. */
static void add_frames(capture *trace, size_t *frame) {
#ifdef __ppc__
  /* A function leaves its return address in the frame of its caller. */
  frame = (size_t *)frame[0];
#endif
  while (trace->length < trace->room && (char *)frame < ts_stack_base) {
#ifdef TS_TRACE_BY_SIZES
    size_t *outer = frame + add_call(trace, frame[1]);
#else
    size_t *outer = (size_t *)frame[0];
    add_call(trace, frame[1]);
#endif
    if (outer <= frame) break;
    frame = outer;
  }
}
#define ADD_FRAMES(trace) add_frames(trace, __builtin_frame_address(0))

#elif defined(TS_TRACE_BY_LINKS)

ts_trace_link *ts_innermost_link;

static void add_frames(capture *trace) {
  const ts_trace_link *link = ts_innermost_link;
  for (; link != NULL && trace->length < trace->room; link = link->outer) add_frame(trace, link->frame);
}
#define ADD_FRAMES(trace) add_frames(trace)

#else
#define ADD_FRAMES(trace) ((void)add_frame)
#endif

ts_string *ts_capture_trace(ts_i32 limit) {
  table_position at = ts_trace_functions;
  capture trace;
  trace.length = 0;
  trace.room = TS_TRACE_FRAME_SIZE * ((ts_u32)limit < TS_MAX_TRACE_FRAMES ? limit : TS_MAX_TRACE_FRAMES);
  trace.first_ordinary = read_number(&at);
  ADD_FRAMES(&trace);
  return ts_string_from_latin1(trace.units, trace.length);
}

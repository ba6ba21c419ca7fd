#include "exception.h"

#include "object.h"
#include "output.h"

#include <string.h>

#define MAX_PLACE_PART 496

ts_handler *ts_innermost_handler;
ts_value ts_thrown;
ts_u32 ts_throw_site;
char *ts_stack_base;
size_t ts_stack_limit;
/* Making the error for an overflow may pass through checks of the stack, so the limit is lowered until it is thrown. */
#define OVERFLOW_ROOM 8192
static size_t borrowed_room;
void (*ts_before_dying)(void);

void ts_throw(ts_value value, ts_u32 site) {
  ts_handler *handler = ts_innermost_handler;
  if (handler == NULL) ts_die("Uncaught exception while exiting", 1);
  if (site != 0) ts_throw_site = site;
  ts_thrown = value;
  ts_stack_limit += borrowed_room;
  borrowed_room = 0;
  ts_innermost_handler = handler->outer;
#ifdef TS_TRACE_BY_LINKS
  ts_innermost_link = handler->link;
#endif
  _longjmp(handler->jump, 1);
}

void ts_unreachable(void) {
  ts_die("Fatal error: tsc2c compiled this program wrongly", 70);
}

/* Throws an error whose message is the parts before the first NULL. */
static TS_NORETURN void fail_with(ts_i32 kind, ts_u32 site, const char *const *parts) {
  char message[512];
  size_t length = 0;
  const char *from;
  for (; *parts != NULL; parts++)
    for (from = *parts; *from != 0 && length < sizeof message - 1; from++) message[length++] = *from;
  message[length] = 0;
  if (site != 0) ts_throw_site = site;
  ts_program_raise(kind, ts_string_from_cstring(message));
  ts_unreachable();
}

void ts_fail(ts_i32 kind, const char *message, ts_u32 site) {
  const char *parts[2];
  parts[0] = message;
  parts[1] = NULL;
  fail_with(kind, site, parts);
}

void ts_raise(ts_i32 kind, const char *message) {
  ts_fail(kind, message, 0);
}

void ts_fail_access(ts_ref receiver, const char *property, ts_u32 site) {
  const char *parts[] = {"Cannot read properties of ", NULL, NULL, NULL, "')", NULL};
  parts[1] = receiver == TS_NULL ? "null" : "undefined";
  parts[2] = property != NULL ? " (reading '" : NULL;
  parts[3] = property;
  fail_with(TS_TYPE_ERROR, site, parts);
}

void ts_fail_read(ts_ref receiver, ts_u32 site) {
  const unsigned char *next = TS_NARROW_UNITS(ts_read_names[0]);
  ts_u32 reached = 0;
  while ((reached += ts_read_packed(&next)) != site) next += strlen((const char *)next) + 1;
  ts_fail_access(receiver, (const char *)next, site);
}

static const char *describe(ts_value value) {
  ts_ref ref = ts_unbox_ref(value);
  if (ts_is_number(value)) return "a number";
  if (!TS_IS_CELL(ref)) return ref == TS_UNDEFINED ? "undefined" : ref == TS_NULL ? "null" : "a boolean";
  return TS_TYPE_OF(ref) == TS_TYPE_STRING ? "a string" : TS_TYPE_OF(ref) == TS_TYPE_BIGINT ? "a bigint" : "an object";
}

void ts_fail_cast(ts_value value, const char *expected, ts_u32 site) {
  const char *parts[] = {"Expected ", NULL, " but found ", NULL, NULL};
  parts[1] = expected;
  parts[3] = describe(value);
  fail_with(TS_TYPE_ERROR, site, parts);
}

void ts_stack_overflow(void) {
  ts_stack_limit -= OVERFLOW_ROOM;
  borrowed_room += OVERFLOW_ROOM;
  ts_raise(TS_RANGE_ERROR, "Maximum call stack size exceeded");
}

/* Keeps the end of a text that is too long. */
static TS_NOINLINE char *put(char *to, const char *text) {
  size_t length = strlen(text);
  if (length > MAX_PLACE_PART) text += length - MAX_PLACE_PART;
  while (*text != 0) *to++ = *text++;
  return to;
}

ts_string *ts_describe_place(const char *name, const char *path, ts_u32 line) {
  char text[2 * MAX_PLACE_PART + 16], *end = put(text, name);
  ts_u32 unit = 1000000000;
  if (*name != 0) end = put(end, " (");
  end = put(end, path);
  if (line != 0) *end++ = ':';
  for (; unit != 0; unit /= 10)
    if (line >= unit) *end++ = (char)('0' + line / unit % 10);
  if (*name != 0) *end++ = ')';
  *end = 0;
  return ts_string_from_cstring(text);
}

ts_string *ts_throw_location(void) {
  const ts_source_file *file = ts_source_files;
  if (ts_throw_site == 0) return &ts_empty_string;
  while (file->base >= ts_throw_site) file++;
  return ts_describe_place("", (const char *)TS_NARROW_UNITS(file->path), ts_throw_site - file->base);
}

/* Exceptions, as a stack of jump buffers. Nothing needs unwinding, since the collector owns all memory.
 *
 *   ts_handler handler;
 *   TS_PUSH_HANDLER(handler);
 *   if (TS_SETJMP(handler)) goto caught;    (a throw has popped the handler, and left its value in ts_thrown)
 *   ...
 *   TS_POP_HANDLER(handler);
 *
 * A site is a line number plus its file's base in ts_source_files. Site 0 keeps the last one. */
#ifndef TS_EXCEPTION_H
#define TS_EXCEPTION_H

#include "trace.h"
#include "value.h"

#include <setjmp.h>

typedef struct ts_handler {
  struct ts_handler *outer;
#ifdef TS_TRACE_BY_LINKS
  ts_trace_link *link;
#endif
  jmp_buf jump;
} ts_handler;

extern ts_handler *ts_innermost_handler;
extern ts_value ts_thrown;
extern ts_u32 ts_throw_site;

#define TS_SITE(base, line) ((base) + (line))
#ifdef TS_TRACE_BY_LINKS
#define TS_ARMED(handler) ((handler).link = ts_innermost_link, &(handler))
#else
#define TS_ARMED(handler) (&(handler))
#endif
#define TS_PUSH_HANDLER(handler) ((handler).outer = ts_innermost_handler, ts_innermost_handler = TS_ARMED(handler))
#define TS_POP_HANDLER(handler) (ts_innermost_handler = (handler).outer)
#define TS_SETJMP(handler) _setjmp((handler).jump)

TS_NORETURN void ts_throw(ts_value value, ts_u32 site);
TS_NORETURN TS_COLD TS_TRACED void ts_raise(ts_i32 kind, const char *message);
TS_NORETURN TS_COLD TS_TRACED void ts_fail(ts_i32 kind, const char *message, ts_u32 site);
/* Using a property of undefined or null. The name may be NULL. */
TS_NORETURN TS_COLD TS_TRACED void ts_fail_access(ts_ref receiver, const char *property, ts_u32 site);
/* The same, with the name that ts_read_names has for the site. */
TS_NORETURN TS_COLD TS_TRACED void ts_fail_read(ts_ref receiver, ts_u32 site);
/* A value that is not of the type that the source promised. */
TS_NORETURN TS_COLD TS_TRACED void ts_fail_cast(ts_value value, const char *expected, ts_u32 site);
/* Stands where the compiler proved that control never arrives. */
TS_NORETURN TS_COLD void ts_unreachable(void);
/* If set, this runs before a fatal error ends the process. It must not allocate. */
extern void (*ts_before_dying)(void);
/* "name (file:line)", or "file:line" if the name is empty. Line 0 is unknown, and left out. */
ts_string *ts_describe_place(const char *name, const char *path, ts_u32 line);
/* "file:line" of the last throw that had a site, or the empty string. */
ts_string *ts_throw_location(void);

typedef struct ts_source_file {
  ts_u32 base;
  ts_string *path; /* Its units are UTF-8, with a terminator. */
} ts_source_file;

/* Defined by the program. The files are in descending order of base. ts_program_raise throws an error of a kind. */
extern const ts_source_file ts_source_files[];
/* One string. For each site in turn it has the packed distance from the one before, and a name with a terminator. */
extern ts_string *const ts_read_names[];
void ts_program_raise(ts_i32 kind, ts_string *message);

/* The stack grows down from ts_stack_base, and may reach ts_stack_limit. */
extern char *ts_stack_base;
extern size_t ts_stack_limit;
TS_NORETURN TS_COLD TS_TRACED void ts_stack_overflow(void);

#define TS_CHECK_STACK()                                                                                               \
  do {                                                                                                                 \
    TS_HIDDEN char ts_stack_probe;                                                                                     \
    if (TS_UNLIKELY((size_t)&ts_stack_probe < ts_stack_limit)) ts_stack_overflow();                                    \
  } while (0)

#endif

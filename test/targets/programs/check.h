/* A failed check prints its line and exits. A program that passes prints "ok". */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEXT_OF(line) #line
#define PLACE(line) "line " TEXT_OF(line) ": "
#define CHECK(condition) ((condition) ? (void)0 : (say(PLACE(__LINE__) #condition "\n"), exit(1)))
#define CHECK_FAILS(call, error) CHECK((call) == -1 && errno == (error))

static void say(const char *text) {
  write(1, text, strlen(text));
}

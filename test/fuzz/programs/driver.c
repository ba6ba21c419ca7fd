/* libFuzzer wants to call a function for each input, and a compiled program wants to ask for the next one. So the
 * fuzzer gets a stack of its own, and the two take turns. The program keeps the stack that the collector scans. */
#define _GNU_SOURCE
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "../../../targets/darwin/sdk/static/dns.c"

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*callback)(const uint8_t *, size_t));

static ucontext_t program, fuzzer;
static char fuzzer_stack[128 * 1024];
static const uint8_t *input;
static size_t input_size;

static int hand_over(const uint8_t *bytes, size_t size) {
  input = bytes;
  input_size = size;
  swapcontext(&fuzzer, &program);
  return 0;
}

static void run_fuzzer(void) {
  int argc = ts_argc;
  char **argv = ts_argv;
  exit(LLVMFuzzerRunDriver(&argc, &argv, hand_over));
}

int fuzz_next(void) {
  if (fuzzer.uc_stack.ss_sp == NULL) {
    getcontext(&fuzzer);
    fuzzer.uc_stack.ss_sp = fuzzer_stack;
    fuzzer.uc_stack.ss_size = sizeof fuzzer_stack;
    makecontext(&fuzzer, run_fuzzer, 0);
  }
  swapcontext(&program, &fuzzer);
  return (int)input_size;
}

void fuzz_copy_input(ts_view *into) {
  memcpy(into->data, input, input_size);
}

void fuzz_fail(const char *reason) {
  fprintf(stderr, "Finding: %s\n", reason);
  abort();
}

void fuzz_dns(void) {
  uint8_t query[DNS_QUERY_SIZE];
  char name[DNS_NAME_SIZE] = "a.test";
  dns_addresses found;
  dns_outcome outcome = __dns_read_reply(input, (int)input_size, 0x0102, name, &found);
  if (outcome == DNS_FOUND && (found.count < 1 || found.count > DNS_ADDRESS_LIMIT)) fuzz_fail("a wrong count");
  /* The resolver asks again for an alias, with a name that the server chose. */
  if (__dns_write_query(query, 1, name) > DNS_QUERY_SIZE) fuzz_fail("the query is too long");
}

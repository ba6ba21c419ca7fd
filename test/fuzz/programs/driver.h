#include "core/runtime.h"

/* Waits for libFuzzer's next input, and returns its size. Exits when the fuzzer has finished. */
int fuzz_next(void);
void fuzz_copy_input(ts_view *into);
/* Makes libFuzzer save the current input as a finding. */
void fuzz_fail(const char *reason);
/* Gives the input to the DNS reader of the Mac SDK, which is C. */
void fuzz_dns(void);

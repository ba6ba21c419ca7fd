#include "value.h"

#include "libm.h"

#include <sys/types.h>

#include <sys/time.h>
#include <unistd.h>

static ts_u32 state[4];

/* The small fast counting generator, sfc32. */
static ts_u32 next_word(void) {
  ts_u32 word = state[0] + state[1] + state[3]++;
  state[0] = state[1] ^ state[1] >> 9;
  state[1] = state[2] * 9;
  state[2] = (state[2] << 21 | state[2] >> 11) + word;
  return word;
}

double ts_random(void) {
  ts_u32 high;
  if (state[3] == 0) {
    struct timeval now;
    gettimeofday(&now, NULL);
    state[0] = (ts_u32)now.tv_usec;
    state[1] = (ts_u32)now.tv_sec;
    state[2] = (ts_u32)getpid();
    while (state[3] < 16) next_word();
  }
  high = next_word() >> 12 | 0x3ff00000;
  return ts_f64_from_bits(TS_U64(high, next_word())) - 1;
}

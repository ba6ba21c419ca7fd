#ifndef _ASSERT_H_
#define _ASSERT_H_

#include <stdlib.h>

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : abort())
#endif

#endif

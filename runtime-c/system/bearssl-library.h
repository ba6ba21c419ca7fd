/* BearSSL's own header, which uses C99's `inline`. */
#ifndef TS_SYSTEM_BEARSSL_LIBRARY_H
#define TS_SYSTEM_BEARSSL_LIBRARY_H

#if defined(__GNUC__) && !defined(inline)
#define inline __inline__
#endif

#include "bearssl.h"

#endif

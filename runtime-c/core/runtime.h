/* Everything that emitted C calls. Each header below explains its own representation. */
#ifndef TS_RUNTIME_H
#define TS_RUNTIME_H

#include "portable.h"

#include "array.h"
#include "builder.h"
#include "decimal.h"
#include "emitted.h"
#include "exception.h"
#include "heap.h"
#include "dynamic.h"
#include "json.h"
#include "number.h"
#include "object.h"
#include "operators.h"
#include "output.h"
#include "sparse.h"
#include "string.h"
#include "table.h"
#include "value.h"
#include "whole.h"

#include "bigint/bigint.h"

/* The process's arguments, as main received them. */
extern int ts_argc;
extern char **ts_argv;

/* Starts the runtime, runs the program and flushes its output. Returns the exit status. */
int ts_main(int argc, char **argv, void (*program)(void));

#endif

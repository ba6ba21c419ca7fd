/* TCP over IPv4, which is all that 10.0 has. An address is an integer whose high byte is its first number.
 * Sockets never block, and are read, written and closed like files. */
#ifndef TS_SYSTEM_SOCKETS_H
#define TS_SYSTEM_SOCKETS_H

#include "core/runtime.h"

/* Fills integers with a host's addresses and returns how many. This blocks. */
ts_i32 ts_host_addresses(ts_string *name, ts_view *addresses);

/* Does the same in a child process, which writes the integers to `fd` and exits. Returns its id. */
ts_i32 ts_lookup_start(ts_string *name, ts_view *addresses, ts_i32 fd);
/* Ends that process if it still runs, and reaps it. */
void ts_lookup_end(ts_i32 pid);

/* Starts connecting and returns the socket. Once that is writable, ts_socket_outcome gives the result. */
ts_i32 ts_socket_connect(ts_i32 address, ts_i32 port);
ts_i32 ts_socket_outcome(ts_i32 fd);

ts_i32 ts_socket_listen(ts_i32 address, ts_i32 port);
ts_i32 ts_socket_accept(ts_i32 fd);
ts_i32 ts_socket_port(ts_i32 fd);
ts_i32 ts_socket_shutdown(ts_i32 fd);

#endif

/* TCP over IPv4, which is all that 10.0 has. An address is an integer whose high byte is its first number.
 * Sockets never block, and are read, written and closed like files. */
#ifndef TS_SYSTEM_SOCKETS_H
#define TS_SYSTEM_SOCKETS_H

#include "core/runtime.h"

/* Starts connecting and returns the socket. Once that is writable, ts_socket_outcome gives the result. */
ts_i32 ts_socket_connect(ts_i32 address, ts_i32 port);
ts_i32 ts_socket_outcome(ts_i32 fd);

ts_i32 ts_socket_listen(ts_i32 address, ts_i32 port);
ts_i32 ts_socket_accept(ts_i32 fd);
ts_i32 ts_socket_port(ts_i32 fd);
ts_i32 ts_socket_shutdown(ts_i32 fd);
void ts_socket_no_delay(ts_i32 fd, int on);
void ts_socket_keep_alive(ts_i32 fd, int on);

/* The far end of what ts_socket_accept has just returned, or the near end of what ts_socket_port was just asked about.
 */
ts_i32 ts_socket_noted_address(void);
ts_i32 ts_socket_noted_port(void);

#endif

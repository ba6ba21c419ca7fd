#include "system/posix.h"
#include "system/sockets.h"
#include "system/even.h"
#include "system/events.h"

#include <sys/socket.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

/* Mac OS X has socklen_t from 10.2 on, and used int before. Either converts from this. */
#define LENGTH_POINTER(length) ((void *)&(length))

static struct sockaddr *endpoint(struct sockaddr_in *place, ts_i32 address, ts_i32 port) {
  memset(place, 0, sizeof *place);
#ifdef __APPLE__
  place->sin_len = sizeof *place;
#endif
  place->sin_family = AF_INET;
  place->sin_port = htons((unsigned short)port);
  place->sin_addr.s_addr = htonl((ts_u32)address);
  return (struct sockaddr *)place;
}

static void set_flag(ts_i32 fd, int level, int option, int on) {
  setsockopt(fd, level, option, &on, sizeof on);
}

void ts_socket_no_delay(ts_i32 fd, int on) {
  set_flag(fd, IPPROTO_TCP, TCP_NODELAY, on);
}

void ts_socket_keep_alive(ts_i32 fd, int on) {
  set_flag(fd, SOL_SOCKET, SO_KEEPALIVE, on);
}

static ts_i32 abandon(ts_i32 fd) {
  int error = errno;
  close(fd);
  return -error;
}

static ts_i32 prepare(ts_i32 fd) {
  if (ts_keep_private(fd) < 0) return fd;
  if (ts_set_nonblocking(fd) < 0) return abandon(fd);
  ts_ignore_broken_pipes();
  ts_socket_no_delay(fd, 1);
  return fd;
}

static ts_i32 open_socket(void) {
  TS_RETURN_CALL(socket(AF_INET, SOCK_STREAM, 0));
}

ts_i32 ts_socket_connect(ts_i32 address, ts_i32 port) {
  struct sockaddr_in place;
  ts_i32 fd = prepare(open_socket());
  if (fd < 0) return fd;
  while (connect(fd, endpoint(&place, address, port), sizeof place) < 0) {
    if (errno == EINPROGRESS || errno == EALREADY || errno == EISCONN) break;
    if (errno != EINTR) return abandon(fd);
  }
  return fd;
}

ts_i32 ts_socket_outcome(ts_i32 fd) {
  int error = 0, length = sizeof error;
  return getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, LENGTH_POINTER(length)) < 0 ? -errno : -error;
}

ts_i32 ts_socket_listen(ts_i32 address, ts_i32 port) {
  struct sockaddr_in place;
  ts_i32 fd = prepare(open_socket());
  if (fd < 0) return fd;
  set_flag(fd, SOL_SOCKET, SO_REUSEADDR, 1);
  return bind(fd, endpoint(&place, address, port), sizeof place) < 0 || listen(fd, 128) < 0 ? abandon(fd) : fd;
}

static struct sockaddr_in noted;

static ts_i32 accept_peer(ts_i32 fd) {
  int length = sizeof noted;
  TS_RETURN_CALL(accept(fd, (struct sockaddr *)&noted, LENGTH_POINTER(length)));
}

ts_i32 ts_socket_accept(ts_i32 fd) {
  ts_i32 peer = accept_peer(fd);
  if (peer < FD_SETSIZE) return prepare(peer);
  /* The event loop could not wait for it. */
  close(peer);
  return -ECONNABORTED;
}

ts_i32 ts_socket_port(ts_i32 fd) {
  int length = sizeof noted;
  return getsockname(fd, (struct sockaddr *)&noted, LENGTH_POINTER(length)) < 0 ? -errno : ts_socket_noted_port();
}

ts_i32 ts_socket_noted_address(void) {
  return (ts_i32)ntohl(noted.sin_addr.s_addr);
}

ts_i32 ts_socket_noted_port(void) {
  return ntohs(noted.sin_port);
}

ts_i32 ts_socket_shutdown(ts_i32 fd) {
  TS_RETURN_CALL(ts_even_shutdown(fd, 1));
}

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

static void turn_on(ts_i32 fd, int level, int option) {
  int on = 1;
  setsockopt(fd, level, option, &on, sizeof on);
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
  turn_on(fd, IPPROTO_TCP, TCP_NODELAY);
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
  turn_on(fd, SOL_SOCKET, SO_REUSEADDR);
  return bind(fd, endpoint(&place, address, port), sizeof place) < 0 || listen(fd, 128) < 0 ? abandon(fd) : fd;
}

static ts_i32 accept_peer(ts_i32 fd) {
  struct sockaddr_in place;
  int length = sizeof place;
  TS_RETURN_CALL(accept(fd, (struct sockaddr *)&place, LENGTH_POINTER(length)));
}

ts_i32 ts_socket_accept(ts_i32 fd) {
  return prepare(accept_peer(fd));
}

ts_i32 ts_socket_port(ts_i32 fd) {
  struct sockaddr_in place;
  int length = sizeof place;
  return getsockname(fd, (struct sockaddr *)&place, LENGTH_POINTER(length)) < 0 ? -errno : ntohs(place.sin_port);
}

ts_i32 ts_socket_shutdown(ts_i32 fd) {
  TS_RETURN_CALL(ts_even_shutdown(fd, 1));
}

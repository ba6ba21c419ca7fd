#include "system/posix.h"
#include "system/sockets.h"
#include "system/events.h"

#include <sys/socket.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/wait.h>
#include <netdb.h>
#include <signal.h>

/* Mac OS X has socklen_t from 10.2 on, and used int before. Either converts from this. */
#define LENGTH_POINTER(length) ((void *)&(length))

ts_i32 ts_host_addresses(ts_string *name, ts_view *addresses) {
  char text[TS_NAME_SIZE];
  struct hostent *host;
  ts_i32 count;
  ts_flush_output();
  if (!ts_path_to_bytes(name, text) || (host = gethostbyname(text)) == NULL || host->h_length != 4) return 0;
  for (count = 0; count < addresses->length && host->h_addr_list[count] != NULL; count++) {
    ts_u32 address;
    memcpy(&address, host->h_addr_list[count], 4);
    ((ts_u32 *)addresses->data)[count] = ntohl(address);
  }
  return count;
}

ts_i32 ts_lookup_start(ts_string *name, ts_view *addresses, ts_i32 fd) {
  ts_i32 pid;
  size_t size;
  ts_flush_output();
  pid = fork();
  if (pid != 0) return pid < 0 ? -errno : pid;
  size = 4 * (size_t)ts_host_addresses(name, addresses);
  while (write(fd, addresses->data, size) < 0 && errno == EINTR) continue;
  _exit(0);
  return 0;
}

void ts_lookup_end(ts_i32 pid) {
  int status;
  if (waitpid(pid, &status, WNOHANG) != 0) return;
  kill(pid, SIGKILL);
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
}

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
  TS_RETURN_CALL(shutdown(fd, 1));
}

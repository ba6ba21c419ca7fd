/* IPv4 sockets. */
#include "simulator.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>

#define FD ((int)argument[0])
#define ADDRESS_SIZE 16
#define DARWIN_INET 2
#define DARWIN_SOCKET_LEVEL 0xffff
#define DARWIN_NO_SIGPIPE 0x1022
#define DNS_PORT 53

static const translation types[] = {{1, SOCK_STREAM}, {2, SOCK_DGRAM}};
static const translation socket_options[] = {
    {4, SO_REUSEADDR}, {8, SO_KEEPALIVE}, {0x1001, SO_SNDBUF}, {0x1002, SO_RCVBUF}, {0x1007, SO_ERROR},
};
static const translation tcp_options[] = {{1, TCP_NODELAY}};

/* Marks the connections that closing one descriptor is sure to end. */
static char is_unshared[DESCRIPTOR_LIMIT];

static int note_unshared(int fd) {
  if (fd >= 0 && fd < DESCRIPTOR_LIMIT) is_unshared[fd] = 1;
  return fd;
}

/* Linux resets a connection that is closed with bytes unread. A Mac drops them, and ends it in the usual way. */
void release_socket(int fd) {
  char unread[4096];
  int waiting = 0;
  if (fd == -1) memset(is_unshared, 0, sizeof is_unshared);
  if (fd < 0 || fd >= DESCRIPTOR_LIMIT || !is_unshared[fd]) return;
  is_unshared[fd] = 0;
  ioctl(fd, FIONREAD, &waiting);
  while (waiting > 0 && recv(fd, unread, sizeof unread, MSG_DONTWAIT) > 0) waiting -= (int)sizeof unread;
}

static int type_of(long type) {
  return (int)value_to_native(types, COUNT(types), (int)type, "socket type");
}

long sys_socket(const long *argument) {
  if ((int)argument[0] != DARWIN_INET) return fail(EAFNOSUPPORT);
  return note_unshared(socket(AF_INET, type_of(argument[1]), (int)argument[2]));
}

long sys_socketpair(const long *argument) {
  if ((int)argument[0] != 1) return fail(EOPNOTSUPP);
  return socketpair(AF_UNIX, type_of(argument[1]), 0, (int *)argument[3]);
}

static int read_address(const long *argument, struct sockaddr_in *address) {
  if ((int)argument[2] != ADDRESS_SIZE) return fail(EINVAL), 0;
  if (get_field(argument[1], 1, 1) != DARWIN_INET) return fail(EAFNOSUPPORT), 0;
  memcpy(address, (void *)argument[1], ADDRESS_SIZE);
  address->sin_family = AF_INET;
  return 1;
}

static long write_address(const long *argument, const struct sockaddr_in *address, long result) {
  if (result < 0 || argument[1] == 0) return result;
  if (get_field(argument[2], 0, 4) < ADDRESS_SIZE) violation("there is no room for a socket address");
  memcpy((void *)argument[1], address, ADDRESS_SIZE);
  set_field(argument[1], 0, 1, ADDRESS_SIZE);
  set_field(argument[1], 1, 1, DARWIN_INET);
  set_field(argument[2], 0, 4, ADDRESS_SIZE);
  return result;
}

long sys_connect(const long *argument) {
  const char *dns_port = getenv("TSC2C_SIM_DNS_PORT");
  struct sockaddr_in address;
  if (!read_address(argument, &address)) return -1;
  if (dns_port != NULL && address.sin_port == htons(DNS_PORT)) address.sin_port = htons((uint16_t)atoi(dns_port));
  return connect(FD, (struct sockaddr *)&address, sizeof address);
}

long sys_bind(const long *argument) {
  struct sockaddr_in address;
  return read_address(argument, &address) ? bind(FD, (struct sockaddr *)&address, sizeof address) : -1;
}

long sys_listen(const long *argument) {
  return listen(FD, (int)argument[1]);
}

/* On a Mac, the new socket is non-blocking if the listener is. */
long sys_accept(const long *argument) {
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  int flags = fcntl(FD, F_GETFL) & O_NONBLOCK ? SOCK_NONBLOCK : 0;
  return write_address(argument, &address, note_unshared(accept4(FD, (struct sockaddr *)&address, &size, flags)));
}

long sys_getsockname(const long *argument) {
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  return write_address(argument, &address, getsockname(FD, (struct sockaddr *)&address, &size));
}

long sys_shutdown(const long *argument) {
  if (shutdown(FD, (int)argument[1]) == 0) return 0;
  return fail(errno == ENOTCONN && release < OSX_10_5 ? EINVAL : errno);
}

static int level_of(const long *argument) {
  static const translation levels[] = {{DARWIN_SOCKET_LEVEL, SOL_SOCKET}, {6, IPPROTO_TCP}};
  return (int)value_to_native(levels, COUNT(levels), (int)argument[1], "socket option level");
}

static int option_of(const long *argument) {
  return (int)(level_of(argument) == SOL_SOCKET
                   ? value_to_native(socket_options, COUNT(socket_options), (int)argument[2], "socket option")
                   : value_to_native(tcp_options, COUNT(tcp_options), (int)argument[2], "TCP option"));
}

long sys_setsockopt(const long *argument) {
  if ((int)argument[2] == DARWIN_NO_SIGPIPE && release < OSX_10_2) return fail(ENOPROTOOPT);
  return setsockopt(FD, level_of(argument), option_of(argument), (void *)argument[3], (socklen_t)argument[4]);
}

long sys_getsockopt(const long *argument) {
  int *value = (int *)argument[3], level = level_of(argument), option = option_of(argument);
  if (getsockopt(FD, level, option, value, (socklen_t *)argument[4]) < 0) return -1;
  if (level == SOL_SOCKET && option == SO_ERROR && *value != 0) *value = darwin_error(*value);
  return 0;
}

#ifndef _NETINET_IN_H_
#define _NETINET_IN_H_

#include <sys/socket.h>

#define IPPROTO_TCP 6
#define INADDR_ANY 0
#define INADDR_LOOPBACK 0x7f000001

struct in_addr {
  uint32_t s_addr;
};

struct sockaddr_in {
  uint8_t sin_len;
  uint8_t sin_family;
  uint16_t sin_port;
  struct in_addr sin_addr;
  char sin_zero[8];
};

#ifdef __BIG_ENDIAN__
#define htons(value) ((uint16_t)(value))
#define htonl(value) ((uint32_t)(value))
#else
#define htons(value) __builtin_bswap16(value)
#define htonl(value) __builtin_bswap32(value)
#endif
#define ntohs(value) htons(value)
#define ntohl(value) htonl(value)

#endif

/* The ioctl requests about network interfaces. */
#include "simulator.h"

#include <net/if.h>
#include <sys/ioctl.h>

#define GET_LIST BY_WORD(0xc0086924ul, 0xc00c6924ul)
#define GET_FLAGS 0xc0206911ul
#define GET_MASK 0xc0206925ul
#define NAME_SIZE 16
#define ENTRY_SIZE 32
#define LINK_SIZE 32

static void put_address(char *entry, const struct sockaddr *address) {
  memcpy(entry + NAME_SIZE, address, 16);
  entry[NAME_SIZE] = 16;
  entry[NAME_SIZE + 1] = 2;
}

/* A Mac lists an interface's hardware address first, in an entry that is longer than the others. */
static void put_link(char *entry, int fd, struct ifreq request) {
  size_t name_size = strlen(request.ifr_name);
  char *link = entry + NAME_SIZE;
  link[0] = LINK_SIZE;
  link[1] = 18;
  link[5] = (char)name_size;
  memcpy(link + 8, request.ifr_name, name_size);
  if (ioctl(fd, SIOCGIFHWADDR, &request) < 0) return;
  link[6] = 6;
  memcpy(link + 8 + name_size, request.ifr_hwaddr.sa_data, 6);
}

static long list_interfaces(int fd, long list) {
  struct ifreq found[64];
  struct ifconf native;
  size_t room = (size_t)get_field(list, 0, 4), used = 0, pair = NAME_SIZE + LINK_SIZE + ENTRY_SIZE, i;
  char *entries;
  memcpy(&entries, (char *)list + 4, sizeof entries);
  native.ifc_len = sizeof found;
  native.ifc_req = found;
  if (ioctl(fd, SIOCGIFCONF, &native) < 0) return -1;
  for (i = 0; i < (size_t)native.ifc_len / sizeof found[0] && used + pair < room; i++, used += pair) {
    char *first = memset(entries + used, 0, pair), *second = first + NAME_SIZE + LINK_SIZE;
    put_link(strcpy(first, found[i].ifr_name), fd, found[i]);
    put_address(strcpy(second, found[i].ifr_name), &found[i].ifr_addr);
  }
  set_field(list, 0, 4, used);
  return 0;
}

long interface_ioctl(int fd, unsigned long request, long data) {
  struct ifreq native;
  if (request == GET_LIST) return list_interfaces(fd, data);
  if (request != GET_FLAGS && request != GET_MASK) violation("the ioctl %#lx is unknown", request);
  memset(&native, 0, sizeof native);
  memcpy(&native, (void *)data, ENTRY_SIZE);
  native.ifr_addr.sa_family = AF_INET;
  if (ioctl(fd, request == GET_FLAGS ? SIOCGIFFLAGS : SIOCGIFNETMASK, &native) < 0) return -1;
  /* Up, broadcast, loopback, point-to-point and running have the same bits in both systems. */
  if (request == GET_FLAGS)
    set_field(data, NAME_SIZE, 2, (unsigned)native.ifr_flags & 0x5b);
  else
    put_address((char *)data, &native.ifr_netmask);
  return 0;
}

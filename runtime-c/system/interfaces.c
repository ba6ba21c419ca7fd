#include "system/posix.h"
#include "system/interfaces.h"

#include <sys/ioctl.h>
#include <sys/socket.h>

#define NAME_SIZE 16

/* The structures are spelled out as bytes, because 10.0's <net/if.h> brings much of the kernel with it. */
#ifdef __APPLE__
#define ENTRY_SIZE 32
#define POINTER_OFFSET 4
#define REQUEST(number, size) (0xc0006900ul | (unsigned long)(size) << 16 | (number))
#define GET_LIST REQUEST(36, POINTER_OFFSET + sizeof(void *))
#define GET_FLAGS REQUEST(17, ENTRY_SIZE)
#define GET_MASK REQUEST(37, ENTRY_SIZE)
#else
#define ENTRY_SIZE (24 + 2 * sizeof(long))
#define POINTER_OFFSET sizeof(void *)
#define GET_LIST SIOCGIFCONF
#define GET_FLAGS SIOCGIFFLAGS
#define GET_MASK SIOCGIFNETMASK
#endif

static ts_i32 ask(unsigned long request, void *data) {
  int fd = socket(AF_INET, SOCK_DGRAM, 0);
  ts_i32 result = fd < 0 || ioctl(fd, request, data) < 0 ? -errno : 0;
  if (fd >= 0) close(fd);
  return result;
}

ts_i32 ts_interface_list(ts_view *entries) {
  union {
    int size;
    void *room[2];
  } list;
  void *start = entries->data;
  ts_i32 result;
  memset(&list, 0, sizeof list);
  list.size = entries->length;
  memcpy((char *)&list + POINTER_OFFSET, &start, sizeof start);
  result = ask(GET_LIST, &list);
  return result < 0 ? result : list.size;
}

ts_i32 ts_interface_entry_size(void) {
  return (ts_i32)ENTRY_SIZE;
}

ts_i32 ts_interface_flags(ts_view *entry) {
  unsigned short flags;
  ts_i32 result = ask(GET_FLAGS, entry->data);
  memcpy(&flags, TS_BYTES(entry) + NAME_SIZE, sizeof flags);
  return result < 0 ? result : flags;
}

ts_i32 ts_interface_mask(ts_view *entry) {
  return ask(GET_MASK, entry->data);
}

ts_i32 ts_interface_hardware(ts_view *entry) {
#ifdef __APPLE__
  (void)entry;
  return -ENOTSUP;
#else
  return ask(SIOCGIFHWADDR, entry->data);
#endif
}

#include "zone.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ts_i32 ts_read_zone_file(ts_view *bytes) {
  char path[256] = "/usr/share/zoneinfo/";
  const char *name = getenv("TZ");
  size_t folder_length;
  ts_i32 size;
  int fd;
  if (name == NULL) name = "/etc/localtime";
  if (name[0] == ':') name++;
  folder_length = name[0] == '/' ? 0 : strlen(path);
  if (folder_length + strlen(name) >= sizeof path) return 0;
  memcpy(path + folder_length, name, strlen(name) + 1);
  while ((fd = open(path, O_RDONLY)) < 0 && errno == EINTR) continue;
  if (fd < 0) return 0;
  while ((size = (ts_i32)read(fd, bytes->data, (size_t)bytes->length)) < 0 && errno == EINTR) continue;
  close(fd);
  return size < 0 ? 0 : size;
}

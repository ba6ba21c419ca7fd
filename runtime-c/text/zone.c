#include "zone.h"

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
  fd = open(path, O_RDONLY);
  if (fd < 0) return 0;
  size = (ts_i32)read(fd, bytes->data, (size_t)bytes->length);
  close(fd);
  return size < 0 ? 0 : size;
}

#include "system/posix.h"
#include "system/mac.h"

#ifdef __APPLE__

#include "system/even.h"

#include <sys/attr.h>

#define FINDER_INFO_SIZE 32

static int unify_unsupported(int result) {
  if (result < 0 && TS_IS_UNSUPPORTED(errno)) errno = ENOTSUP;
  return result;
}

ts_i32 ts_mac_exchange(ts_string *first, ts_string *second) {
  char one[TS_NAME_SIZE], other[TS_NAME_SIZE];
  if (!ts_path_to_bytes(first, one) || !ts_path_to_bytes(second, other)) return -errno;
  TS_RETURN_CALL(unify_unsupported(ts_even_exchange(one, other)));
}

static int read_finder_info(const char *name, struct attrlist *list, void *info) {
  struct {
    ts_u32 length;
    char info[FINDER_INFO_SIZE];
  } reply;
  if (getattrlist(name, list, &reply, sizeof reply, 0) < 0) return -1;
  memcpy(info, reply.info, FINDER_INFO_SIZE);
  return 0;
}

ts_i32 ts_mac_finder_info(ts_string *path, ts_view *info, int writing) {
  char name[TS_NAME_SIZE];
  struct attrlist list;
  if (info->length != FINDER_INFO_SIZE) return -EINVAL;
  if (!ts_path_to_bytes(path, name)) return -errno;
  memset(&list, 0, sizeof list);
  list.bitmapcount = ATTR_BIT_MAP_COUNT;
  list.commonattr = ATTR_CMN_FNDRINFO;
  TS_RETURN_CALL(unify_unsupported(ts_even_path(writing ? setattrlist(name, &list, info->data, FINDER_INFO_SIZE, 0)
                                                        : read_finder_info(name, &list, info->data),
                                                name, TS_FINDS)));
}

#else

ts_i32 ts_mac_exchange(ts_string *first, ts_string *second) {
  (void)first, (void)second;
  return -ENOTSUP;
}

ts_i32 ts_mac_finder_info(ts_string *path, ts_view *info, int writing) {
  (void)path, (void)info, (void)writing;
  return -ENOTSUP;
}

#endif

#include "system/posix.h"
#include "system/machine.h"

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

int ts_target_is_mac(void) {
#ifdef __APPLE__
  return 1;
#else
  return 0;
#endif
}

int ts_target_is_big_endian(void) {
  const int one = 1;
  return *(const char *)&one == 0;
}

ts_string *ts_target_processor(void) {
#if defined(__ppc__) || defined(__powerpc__)
  return ts_string_from_cstring("ppc");
#elif defined(__i386__)
  return ts_string_from_cstring("ia32");
#elif defined(__x86_64__)
  return ts_string_from_cstring("x64");
#elif defined(__aarch64__)
  return ts_string_from_cstring("arm64");
#else
  return ts_string_from_cstring("unknown");
#endif
}

static ts_i32 query(int *name, int count, void *value, size_t size) {
#ifdef __APPLE__
  TS_RETURN_CALL(sysctl(name, (unsigned)count, value, &size, NULL, 0) < 0 ? -1 : (ts_i32)size);
#else
  (void)name, (void)count, (void)value, (void)size;
  return -ENOSYS;
#endif
}

static ts_i32 query_item(ts_i32 group, ts_i32 item, void *value, size_t size) {
  int name[2];
  name[0] = group;
  name[1] = item;
  return query(name, 2, value, size);
}

#ifdef __APPLE__
int ts_darwin_release(void) {
  static int major;
  char text[256];
  if (major == 0 && query_item(CTL_KERN, KERN_OSRELEASE, text, sizeof text) > 0) {
    /* 10.1 was 1.4 until its first update. */
    major = strncmp(text, "1.4", 3) == 0 ? TS_OSX_10_1 : atoi(text);
  }
  return major;
}
#endif

ts_string *ts_sysctl_text(ts_i32 group, ts_i32 item) {
  char text[256];
  ts_i32 length = query_item(group, item, text, sizeof text - 1);
  if (length < 0) return NULL;
  text[length] = 0;
  return ts_name_from_bytes(text);
}

double ts_sysctl_number(ts_i32 group, ts_i32 item) {
  union {
    ts_u32 narrow;
    ts_i64 wide;
  } value;
  ts_i32 length = query_item(group, item, &value, sizeof value);
  return length == 4 ? (double)value.narrow : length == 8 ? ts_i64_to_f64(value.wide) : 0;
}

ts_i32 ts_sysctl_bytes(ts_view *name, ts_view *bytes) {
  return query((int *)name->data, name->length, bytes->data, (size_t)bytes->length);
}

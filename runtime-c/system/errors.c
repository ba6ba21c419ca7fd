#include "system/posix.h"
#include "system/errors.h"

#define ENTRY(name, description) {name, #name ": " description}

static const struct {
  int number;
  const char *text;
} errors[] = {
    ENTRY(E2BIG, "argument list too long"),
    ENTRY(EACCES, "permission denied"),
    ENTRY(EADDRINUSE, "address already in use"),
    ENTRY(EADDRNOTAVAIL, "address not available"),
    ENTRY(EAGAIN, "resource temporarily unavailable"),
    ENTRY(EBADF, "bad file descriptor"),
    ENTRY(EBUSY, "resource busy or locked"),
    ENTRY(ECHILD, "no child processes"),
    ENTRY(ECONNABORTED, "software caused connection abort"),
    ENTRY(ECONNREFUSED, "connection refused"),
    ENTRY(ECONNRESET, "connection reset by peer"),
    ENTRY(EDQUOT, "disk quota exceeded"),
    ENTRY(EEXIST, "file already exists"),
    ENTRY(EFBIG, "file too large"),
    ENTRY(EHOSTDOWN, "host is down"),
    ENTRY(EHOSTUNREACH, "host is unreachable"),
    ENTRY(EILSEQ, "illegal byte sequence (the disk does not allow one of the name's characters)"),
    ENTRY(EINVAL, "invalid argument"),
    ENTRY(EIO, "i/o error"),
    ENTRY(EISDIR, "illegal operation on a directory"),
    ENTRY(ELOOP, "too many symbolic links encountered"),
    ENTRY(EMFILE, "too many open files"),
    ENTRY(EMLINK, "too many links"),
    ENTRY(ENAMETOOLONG, "name too long"),
    ENTRY(ENETDOWN, "network is down"),
    ENTRY(ENETUNREACH, "network is unreachable"),
    ENTRY(ENFILE, "file table overflow"),
    ENTRY(ENOBUFS, "no buffer space available"),
    ENTRY(ENODEV, "no such device"),
    ENTRY(ENOENT, "no such file or directory"),
    ENTRY(ENOEXEC, "exec format error"),
    ENTRY(ENOMEM, "not enough memory"),
    ENTRY(ENOSPC, "no space left on device"),
    ENTRY(ENOSYS, "function not implemented"),
    ENTRY(ENOTCONN, "socket is not connected"),
    ENTRY(ENOTDIR, "not a directory"),
    ENTRY(ENOTEMPTY, "directory not empty"),
    ENTRY(ENOTSUP, "operation not supported on socket"),
    ENTRY(ENOTTY, "inappropriate ioctl for device"),
    ENTRY(ENXIO, "no such device or address"),
    ENTRY(EPERM, "operation not permitted"),
    ENTRY(EPIPE, "broken pipe"),
    ENTRY(EROFS, "read-only file system"),
    ENTRY(ESPIPE, "invalid seek"),
    ENTRY(ESRCH, "no such process"),
    ENTRY(ETIMEDOUT, "connection timed out"),
    ENTRY(ETXTBSY, "text file is busy"),
    ENTRY(EXDEV, "cross-device link not permitted"),
};

ts_string *ts_describe_error(ts_i32 result) {
  int i;
  for (i = 0; i < TS_COUNT(errors); i++) {
    if (errors[i].number == -result) return ts_string_from_cstring(errors[i].text);
  }
  return ts_string_concat(ts_string_from_cstring("UNKNOWN: unknown error "), ts_string_from_i32(-result));
}

ts_i32 ts_error_named(ts_string *name) {
  const char *text = ts_string_to_cstring(name);
  size_t length = strlen(text);
  int i;
  for (i = 0; i < TS_COUNT(errors); i++) {
    if (strncmp(errors[i].text, text, length) == 0 && errors[i].text[length] == ':') return -errors[i].number;
  }
  return -EINVAL;
}

int ts_would_block(ts_i32 result) {
  return result == -EAGAIN || result == -EINPROGRESS;
}

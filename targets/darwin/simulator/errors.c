#include "simulator.h"

#define ERROR(name, darwin) {#name, name, darwin}
#define DARWIN_EIO 5
#define DARWIN_EOPNOTSUPP_FROM_10_4 102

static const struct {
  const char *name;
  int native, darwin;
} errors[] = {
    ERROR(EPERM, 1),
    ERROR(ENOENT, 2),
    ERROR(ESRCH, 3),
    ERROR(EINTR, 4),
    ERROR(EIO, 5),
    ERROR(ENXIO, 6),
    ERROR(E2BIG, 7),
    ERROR(ENOEXEC, 8),
    ERROR(EBADF, 9),
    ERROR(ECHILD, 10),
    ERROR(EDEADLK, 11),
    ERROR(ENOMEM, 12),
    ERROR(EACCES, 13),
    ERROR(EFAULT, 14),
    ERROR(ENOTBLK, 15),
    ERROR(EBUSY, 16),
    ERROR(EEXIST, 17),
    ERROR(EXDEV, 18),
    ERROR(ENODEV, 19),
    ERROR(ENOTDIR, 20),
    ERROR(EISDIR, 21),
    ERROR(EINVAL, 22),
    ERROR(ENFILE, 23),
    ERROR(EMFILE, 24),
    ERROR(ENOTTY, 25),
    ERROR(ETXTBSY, 26),
    ERROR(EFBIG, 27),
    ERROR(ENOSPC, 28),
    ERROR(ESPIPE, 29),
    ERROR(EROFS, 30),
    ERROR(EMLINK, 31),
    ERROR(EPIPE, 32),
    ERROR(EDOM, 33),
    ERROR(ERANGE, 34),
    ERROR(EAGAIN, 35),
    ERROR(EINPROGRESS, 36),
    ERROR(EALREADY, 37),
    ERROR(ENOTSOCK, 38),
    ERROR(EDESTADDRREQ, 39),
    ERROR(EMSGSIZE, 40),
    ERROR(EPROTOTYPE, 41),
    ERROR(ENOPROTOOPT, 42),
    ERROR(EPROTONOSUPPORT, 43),
    ERROR(ESOCKTNOSUPPORT, 44),
    ERROR(ENOTSUP, 45),
    ERROR(EPFNOSUPPORT, 46),
    ERROR(EAFNOSUPPORT, 47),
    ERROR(EADDRINUSE, 48),
    ERROR(EADDRNOTAVAIL, 49),
    ERROR(ENETDOWN, 50),
    ERROR(ENETUNREACH, 51),
    ERROR(ENETRESET, 52),
    ERROR(ECONNABORTED, 53),
    ERROR(ECONNRESET, 54),
    ERROR(ENOBUFS, 55),
    ERROR(EISCONN, 56),
    ERROR(ENOTCONN, 57),
    ERROR(ESHUTDOWN, 58),
    ERROR(ETOOMANYREFS, 59),
    ERROR(ETIMEDOUT, 60),
    ERROR(ECONNREFUSED, 61),
    ERROR(ELOOP, 62),
    ERROR(ENAMETOOLONG, 63),
    ERROR(EHOSTDOWN, 64),
    ERROR(EHOSTUNREACH, 65),
    ERROR(ENOTEMPTY, 66),
    ERROR(EDQUOT, 69),
    ERROR(ESTALE, 70),
    ERROR(ENOLCK, 77),
    ERROR(ENOSYS, 78),
    ERROR(EOVERFLOW, 84),
};

static size_t index_of(int linux_error) {
  size_t i = 0;
  while (i < COUNT(errors) && errors[i].native != linux_error) i++;
  return i;
}

int darwin_error(int linux_error) {
  size_t i = index_of(linux_error);
  if (linux_error == EOPNOTSUPP && release >= OSX_10_4) return DARWIN_EOPNOTSUPP_FROM_10_4;
  return i < COUNT(errors) ? errors[i].darwin : DARWIN_EIO;
}

const char *error_name(int linux_error) {
  size_t i = index_of(linux_error);
  return i < COUNT(errors) ? errors[i].name : "EIO";
}

int error_named(const char *name) {
  size_t i;
  for (i = 0; i < COUNT(errors); i++) {
    if (strcmp(errors[i].name, name) == 0) return errors[i].native;
  }
  return 0;
}

/* Does what its arguments say, for tests of the simulator's strictness, its HFS+ and the resolver. */
#include "check.h"

#include <dirent.h>
#include <fcntl.h>
#include <netdb.h>
#include <signal.h>
#include <stdio.h>
#include <sys/attr.h>
#include <sys/stat.h>
#include <sys/sysctl.h>

static void say_number(unsigned number) {
  char digit[2] = "0";
  if (number >= 10) say_number(number / 10);
  digit[0] += (char)(number % 10);
  say(digit);
}

static int put(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  ssize_t written = fd < 0 ? -1 : write(fd, text, strlen(text));
  return written < 0 ? -1 : (say_number((unsigned)written), close(fd));
}

static int get(const char *path) {
  char text[100] = "";
  int fd = open(path, O_RDONLY);
  return fd < 0 || read(fd, text, sizeof text - 1) < 0 ? -1 : (say(text), 0);
}

static int list(void) {
  DIR *folder = opendir(".");
  struct dirent *entry;
  while ((entry = readdir(folder)) != NULL) {
    if (entry->d_name[0] != '.') say(entry->d_name), say(entry->d_type == DT_LNK ? "@" : "");
  }
  return 0;
}

static int finder_info(const char *path, const char *type) {
  struct attrlist request = {ATTR_BIT_MAP_COUNT, 0, ATTR_CMN_FNDRINFO, 0, 0, 0, 0};
  char info[37] = "";
  if (type != NULL) return setattrlist(path, &request, strcpy(info, type), 32, 0);
  return getattrlist(path, &request, info, 36, 0) < 0 ? -1 : (say(info + 4), 0);
}

static int resolve(const char *name) {
  struct hostent *host = gethostbyname(name);
  int i;
  if (host == NULL) say("none");
  for (i = 0; host != NULL && host->h_addr_list[i / 4] != NULL; i++) {
    say(i % 4 != 0 ? "." : i > 0 ? " " : "");
    say_number((unsigned char)host->h_addr_list[i / 4][i % 4]);
  }
  return 0;
}

static int kernel_release(void) {
  int name[2] = {CTL_KERN, KERN_OSRELEASE};
  char text[32];
  size_t size = sizeof text;
  return sysctl(name, 2, text, &size, NULL, 0) < 0 ? -1 : (say(text), say(sizeof(long) == 8 ? "/64" : "/32"), 0);
}

long __kernel(long number, ...);

/* Says how many bytes of entries the kernel puts in a buffer of this size. */
static int entries(long size) {
#ifdef __ppc__
  static char buffer[8192];
  long position;
  size = __kernel(196, open(".", O_RDONLY), buffer, size, &position);
#endif
  return size < 0 ? -1 : (say_number((unsigned)size), 0);
}

static int raw_call(long number) {
#ifdef __aarch64__
  return (int)number;
#else
  long handler[4] = {0x10000, 0, 0, 0};
  return (int)__kernel(number, SIGINT, handler, 0L);
#endif
}

static int lock(const char *path) {
  struct flock whole = {0, 0, 0, F_RDLCK, SEEK_SET};
  return fcntl(open(path, O_RDONLY), F_SETLK, &whole);
}

static int fraction(const char *path) {
  struct stat status;
  return stat(path, &status) < 0 ? -1 : (say_number((unsigned)status.st_mtimespec.tv_nsec), 0);
}

static int shell(char *command, char *parameter) {
  char *words[] = {"sh", "-c", command, "sh", parameter, NULL};
  return execve("/bin/sh", words, words + 5);
}

static int perform(const char *verb, char *first, char *second) {
  if (strcmp(verb, "put") == 0) return put(first, second);
  if (strcmp(verb, "get") == 0) return get(first);
  if (strcmp(verb, "list") == 0) return list();
  if (strcmp(verb, "rename") == 0) return rename(first, second);
  if (strcmp(verb, "exchange") == 0) return exchangedata(first, second, 0);
  if (strcmp(verb, "info") == 0) return finder_info(first, second);
  if (strcmp(verb, "open") == 0) return open(first, atoi(second)) < 0 ? -1 : 0;
  if (strcmp(verb, "unlink") == 0) return unlink(first);
  if (strcmp(verb, "lock") == 0) return lock(first);
  if (strcmp(verb, "fraction") == 0) return fraction(first);
  if (strcmp(verb, "entries") == 0) return entries(atoi(first));
  if (strcmp(verb, "shell") == 0) return shell(first, second);
  if (strcmp(verb, "call") == 0) return raw_call(atoi(first));
  if (strcmp(verb, "resolve") == 0) return resolve(first);
  return kernel_release();
}

/* Each argument is a verb with up to two operands, joined by commas. Each prints one line. */
int main(int count, char **arguments) {
  int i;
  for (i = 1; i < count; i++) {
    char *first = strchr(arguments[i], ','), *second = first != NULL ? strchr(first + 1, ',') : NULL;
    if (first != NULL) *first++ = 0;
    if (second != NULL) *second++ = 0;
    if (perform(arguments[i], first, second) < 0) {
      int error = errno;
      say("errno ");
      say_number((unsigned)error);
    }
    say("\n");
  }
  return 0;
}

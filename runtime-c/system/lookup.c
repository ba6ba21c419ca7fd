/* The C library's resolver blocks, so a helper asks it while the event loop goes on. That is usually a child process.
 * But a newer libSystem reaches its resolver through Mach ports and queues that do not survive a fork, so there it is a
 * thread, which touches nothing of the program's. Those releases keep gethostbyname's result apart for each thread. */
#include "system/posix.h"
#include "system/lookup.h"

#include <netinet/in.h>
#include <sys/wait.h>
#include <netdb.h>
#include <signal.h>

/* Only a compiler that links with libSystem defines this. */
#if defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) && __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ >= 1050
#define HELPER_IS_THREAD 1
#include <pthread.h>
#endif

typedef struct {
  char name[TS_NAME_SIZE];
  ts_i32 limit, fd;
} question;

/* Returns a list that ends with NULL. */
static char **resolve(const char *name) {
  static char *none[1];
  struct hostent *host = gethostbyname(name);
  return host != NULL && host->h_length == 4 ? host->h_addr_list : none;
}

static ts_u32 address_from(const char *bytes) {
  ts_u32 address;
  memcpy(&address, bytes, sizeof address);
  return ntohl(address);
}

ts_i32 ts_host_addresses(ts_string *name, ts_view *addresses) {
  char text[TS_NAME_SIZE], **found;
  ts_i32 count;
  ts_flush_output();
  if (!ts_path_to_bytes(name, text)) return 0;
  found = resolve(text);
  for (count = 0; count < addresses->length && found[count] != NULL; count++) {
    ((ts_u32 *)addresses->data)[count] = address_from(found[count]);
  }
  return count;
}

static void answer(const question *asked) {
  char **found = resolve(asked->name);
  ts_i32 i;
  for (i = 0; i < asked->limit && found[i] != NULL; i++) {
    ts_u32 address = address_from(found[i]);
    while (write(asked->fd, &address, sizeof address) < 0 && errno == EINTR) continue;
  }
}

static void finish(question *asked) {
  close(asked->fd);
  free(asked);
}

#ifdef HELPER_IS_THREAD

static void *run_thread(void *asked) {
  answer((question *)asked);
  finish((question *)asked);
  return NULL;
}

/* The thread starts with every signal blocked, so that they stay pending for the event loop to poll. */
static ts_i32 start_helper(question *asked) {
  pthread_t thread;
  sigset_t all = ~(sigset_t)0, before;
  int error;
  pthread_sigmask(SIG_SETMASK, &all, &before);
  error = pthread_create(&thread, NULL, run_thread, asked);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error == 0) pthread_detach(thread);
  if (error != 0) finish(asked);
  return -error;
}

#else

static ts_i32 start_helper(question *asked) {
  ts_i32 result = fork();
  if (result == 0) {
    answer(asked);
    _exit(0);
  }
  if (result < 0) result = -errno;
  finish(asked);
  return result;
}

#endif

ts_i32 ts_lookup_start(ts_string *name, ts_i32 limit, ts_i32 fd) {
  question *asked = (question *)malloc(sizeof *asked);
  if (asked == NULL) {
    close(fd);
    return -ENOMEM;
  }
  asked->limit = limit;
  asked->fd = fd;
  if (ts_path_to_bytes(name, asked->name)) return start_helper(asked);
  finish(asked);
  return 0;
}

void ts_lookup_end(ts_i32 pid) {
  int status;
  if (waitpid(pid, &status, WNOHANG) != 0) return;
  kill(pid, SIGKILL);
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
}

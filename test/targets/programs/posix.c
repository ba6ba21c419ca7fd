/* System calls, in an empty folder whose path is the argument. Passes on Linux too, which checks the checks. */
#include "check.h"

#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static void check_files(void) {
  struct timeval times[2] = {{1000000000, 0}, {1100000000, 0}};
  struct stat status;
  off_t far = (off_t)5 << 30;
  char text[8];
  int fd = open("file", O_RDWR | O_CREAT | O_EXCL, 0640);
  CHECK(write(fd, "hello", 5) == 5 && lseek(fd, -4, SEEK_CUR) == 1 && read(fd, text, 8) == 4 && text[0] == 'e');
  CHECK(lseek(fd, far + 1, SEEK_SET) == far + 1 && ftruncate(fd, far) == 0 && fsync(fd) == 0);
  CHECK_FAILS(lseek(fd, -1, SEEK_SET), EINVAL);
  CHECK(fstat(fd, &status) == 0 && status.st_size == far && status.st_mode == (S_IFREG | 0640));
  CHECK(status.st_uid == geteuid() && ftruncate(fd, 2) == 0 && close(fd) == 0);
  CHECK_FAILS(open("file", O_RDWR | O_CREAT | O_EXCL, 0), EEXIST);
  CHECK(link("file", "hard") == 0 && symlink("file", "soft") == 0 && utimes("file", times) == 0);
  CHECK(stat("soft", &status) == 0 && status.st_nlink == 2 && status.st_mtime == 1100000000);
  CHECK(lstat("soft", &status) == 0 && S_ISLNK(status.st_mode) && readlink("soft", text, 8) == 4);
  CHECK(symlink("loop", "loop") == 0 && rename("hard", "moved") == 0 && unlink("moved") == 0);
  CHECK_FAILS(stat("loop", &status), ELOOP);
}

static void check_directories(const char *start) {
  char name[] = "many/entry-with-a-long-name-00", path[1024];
  int i, count = 0;
  DIR *folder;
  CHECK(mkdir("many", 0700) == 0);
  for (i = 0; i < 400; i++) {
    name[sizeof name - 3] = (char)('a' + i / 20);
    name[sizeof name - 2] = (char)('a' + i % 20);
    CHECK(mkdir(name, 0700) == 0);
  }
  CHECK((folder = opendir("many")) != NULL);
  while (readdir(folder) != NULL) count++;
  CHECK(count == 402 && closedir(folder) == 0);
  CHECK(opendir("file") == NULL && errno == ENOTDIR);
  CHECK_FAILS(rmdir("many"), ENOTEMPTY);
  CHECK(chdir(name) == 0 && getcwd(path, sizeof path) == path);
  CHECK(strncmp(path, start, strlen(start)) == 0 && strcmp(path + strlen(start) + 1, name) == 0);
  CHECK(getcwd(path, 8) == NULL && errno == ERANGE);
  CHECK(chdir("/dev") == 0 && strcmp(getcwd(path, sizeof path), "/dev") == 0);
  CHECK(chdir("/") == 0 && strcmp(getcwd(path, sizeof path), "/") == 0 && chdir(start) == 0);
}

static int status_of(char *path, char *first, char *second) {
  char *words[4];
  int status;
  pid_t child = fork();
  words[0] = path, words[1] = first, words[2] = second, words[3] = NULL;
  if (child == 0) _exit(execve(path, words, environ));
  CHECK(waitpid(child, &status, 0) == child);
  return status;
}

static void check_processes(char *self) {
  int status = status_of("/bin/sh", "-c", "kill -USR1 $$");
  CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGUSR1);
  status = status_of(self, "exit", "7");
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 7);
}

static void check_locks(void) {
  struct flock lock;
  int status, fd = open("file", O_RDWR);
  memset(&lock, 0, sizeof lock);
  lock.l_type = F_WRLCK, lock.l_start = 100, lock.l_len = 2;
  CHECK(fcntl(fd, F_SETLK, &lock) == 0);
  if (fork() == 0) {
    CHECK_FAILS(fcntl(fd, F_SETLK, &lock), EAGAIN);
    CHECK(fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type == F_WRLCK && lock.l_pid == getppid() && lock.l_start == 100);
    _exit(0);
  }
  CHECK(waitpid(-1, &status, 0) > 0 && status == 0);
}

static void check_signals(void) {
  struct sigaction ignore;
  sigset_t set, seen;
  int ends[2];
  sigemptyset(&set);
  sigaddset(&set, SIGUSR2);
  CHECK(sigprocmask(SIG_BLOCK, &set, NULL) == 0 && kill(getpid(), SIGUSR2) == 0);
  CHECK(sigpending(&seen) == 0 && sigismember(&seen, SIGUSR2) && !sigismember(&seen, SIGINT));
  memset(&ignore, 0, sizeof ignore);
  ignore.sa_handler = SIG_IGN;
  CHECK(sigaction(SIGUSR2, &ignore, NULL) == 0 && sigpending(&seen) == 0 && !sigismember(&seen, SIGUSR2));
  CHECK(sigprocmask(SIG_UNBLOCK, &set, &seen) == 0 && sigismember(&seen, SIGUSR2));
  CHECK(sigaction(SIGPIPE, &ignore, NULL) == 0 && pipe(ends) == 0 && close(ends[0]) == 0);
  CHECK_FAILS(write(ends[1], "x", 1), EPIPE);
}

static void check_sockets(void) {
  struct sockaddr_in place;
  struct sockaddr *address = (struct sockaddr *)&place;
  socklen_t size = sizeof place;
  int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0), peer;
  char byte;
  fd_set set;
  memset(&place, 0, sizeof place);
  place.sin_family = AF_INET;
  place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  CHECK(bind(server, address, size) == 0 && listen(server, 1) == 0 && getsockname(server, address, &size) == 0);
  CHECK(connect(client, address, size) == 0 && (peer = dup2(accept(server, NULL, NULL), 70)) == 70);
  CHECK(fcntl(peer, F_SETFL, O_NONBLOCK) == 0 && (fcntl(peer, F_GETFL) & O_NONBLOCK));
  CHECK_FAILS(read(peer, &byte, 1), EAGAIN);
  FD_ZERO(&set);
  FD_SET(peer, &set);
  FD_SET(server, &set);
  CHECK(write(client, "x", 1) == 1 && select(71, &set, NULL, NULL, NULL) == 1 && FD_ISSET(peer, &set));
  CHECK(close(server) == 0);
  CHECK_FAILS(connect(socket(AF_INET, SOCK_STREAM, 0), address, size), ECONNREFUSED);
}

static void check_time(void) {
  struct timeval before = {0, 0}, after = {0, 0};
  struct stat status;
  struct rusage usage;
  CHECK(gettimeofday(&before, NULL) == 0 && usleep(2000) == 0 && gettimeofday(&after, NULL) == 0);
  CHECK((after.tv_sec - before.tv_sec) * 1e6 + (after.tv_usec - before.tv_usec) >= 2000);
  CHECK(stat("many", &status) == 0 && labs(time(NULL) - status.st_mtime) < 3600);
  CHECK(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_utime.tv_usec < 1000000);
}

/* Two megabytes, where 10.0 gives a program half of one. */
static int descend(int depth) {
  volatile char frame[1000];
  frame[0] = 1;
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(int count, char **arguments) {
  if (count == 3) return atoi(arguments[2]);
  umask(022);
  check_files();
  check_directories(arguments[1]);
  check_processes(arguments[0]);
  check_locks();
  check_signals();
  check_sockets();
  check_time();
  CHECK(descend(2000) == 2000);
  say("ok\n");
  return 0;
}

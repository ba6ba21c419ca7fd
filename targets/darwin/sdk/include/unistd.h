#ifndef _UNISTD_H_
#define _UNISTD_H_

#include <sys/select.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

ssize_t read(int fd, void *bytes, size_t size);
ssize_t write(int fd, const void *bytes, size_t size);
off_t lseek(int fd, off_t offset, int whence);
int close(int fd);
int dup2(int fd, int target);
int fchown(int fd, uid_t user, gid_t group);
int fsync(int fd);
int ftruncate(int fd, off_t size);
int isatty(int fd);
int pipe(int ends[2]);

int access(const char *path, int mode);
int chdir(const char *path);
int chown(const char *path, uid_t user, gid_t group);
char *getcwd(char *path, size_t size);
int link(const char *from, const char *to);
ssize_t readlink(const char *path, char *target, size_t size);
int rmdir(const char *path);
int symlink(const char *target, const char *path);
int unlink(const char *path);

void _exit(int status) __attribute__((noreturn));
int execve(const char *path, char *const arguments[], char *const environment[]);
pid_t fork(void);
gid_t getgid(void);
uid_t geteuid(void);
uid_t getuid(void);
pid_t getpid(void);
pid_t getppid(void);
int gethostname(char *name, size_t size);
int setpgid(pid_t pid, pid_t group);
pid_t setsid(void);
unsigned sleep(unsigned seconds);
int usleep(unsigned microseconds);

#endif

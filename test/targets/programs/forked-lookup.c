/* Asks the resolver before a fork, and again in the child. */
#include <sys/types.h>
#include <sys/wait.h>
#include <netdb.h>
#include <unistd.h>

#define SIMULATOR_REFUSED 125

int main(void) {
  int status;
  pid_t child;
  if (gethostbyname("localhost") != NULL) write(1, "found\n", 6);
  if ((child = fork()) == 0) _exit(gethostbyname("localhost") == NULL);
  if (waitpid(child, &status, 0) == child && WEXITSTATUS(status) == SIMULATOR_REFUSED) write(1, "refused\n", 8);
  return 0;
}

/* libSystem's resolver. With TSC2C_SIM_ETC, its hosts file is the only source of names; otherwise Linux is asked. */
#include "library.h"
#include "simulator.h"

#include <arpa/inet.h>

#define ADDRESS_LIMIT 16

/* As on a Mac, each thread has its own result. */
static __thread struct in_addr addresses[ADDRESS_LIMIT];
static __thread char *list[ADDRESS_LIMIT + 1];
static __thread struct hostent result;

static int from_hosts_file(const char *etc, const char *name) {
  char line[1024], *word, *rest;
  int count = 0;
  FILE *hosts;
  snprintf(line, sizeof line, "%s/hosts", etc);
  if ((hosts = fopen(line, "re")) == NULL) return 0;
  while (count < ADDRESS_LIMIT && fgets(line, sizeof line, hosts) != NULL) {
    const char *address = strtok_r(line, " \t\r\n", &rest);
    while ((word = strtok_r(NULL, " \t\r\n", &rest)) != NULL && strcasecmp(word, name) != 0) continue;
    if (word != NULL && inet_aton(address, &addresses[count])) count++;
  }
  fclose(hosts);
  return count;
}

static int from_linux(const char *name) {
  char room[4096];
  struct hostent host, *found;
  int count, error;
  if (gethostbyname_r(name, &host, room, sizeof room, &found, &error) != 0 || found == NULL) return 0;
  for (count = 0; count < ADDRESS_LIMIT && host.h_addr_list[count] != NULL; count++) {
    memcpy(&addresses[count], host.h_addr_list[count], sizeof addresses[0]);
  }
  return count;
}

struct hostent *lib_gethostbyname(const char *name) {
  const char *etc = getenv("TSC2C_SIM_ETC");
  int count = 1;
  if (is_forked) violation("the program called gethostbyname between fork and exec, which libSystem does not allow");
  if (!inet_aton(strcmp(name, "localhost") == 0 ? "127.0.0.1" : name, addresses)) {
    count = etc != NULL ? from_hosts_file(etc, name) : from_linux(name);
  }
  if (count == 0) return NULL;
  for (list[count] = NULL; count > 0; count--) list[count - 1] = (char *)&addresses[count - 1];
  result.h_addrtype = AF_INET;
  result.h_length = sizeof addresses[0];
  result.h_addr_list = list;
  return &result;
}

/* gethostbyname as a stub resolver: /etc/hosts, then the IPv4 servers of /etc/resolv.conf, read afresh each time. */
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "dns.h"

#define SERVER_LIMIT 3
#define DOMAIN_LIMIT 6
#define ALIAS_LIMIT 8
#define DNS_PORT 53
#define REPLY_SIZE 65536
/* Seconds to wait for each server, doubling every round. */
#define FIRST_WAIT 1
#define LAST_WAIT 4
#define TCP_WAIT 5

typedef struct {
  int server_count, domain_count;
  uint32_t servers[SERVER_LIMIT];
  const char *domains[DOMAIN_LIMIT];
} configuration;

/* Returns a malloc block, or NULL. */
static char *read_file(const char *path) {
  struct stat status;
  char *text = NULL;
  size_t size = 0;
  int fd;
  while ((fd = open(path, O_RDONLY)) < 0 && errno == EINTR) continue;
  if (fd < 0) return NULL;
  if (fstat(fd, &status) == 0 && (text = malloc((size_t)status.st_size + 1)) != NULL) {
    ssize_t count;
    while ((count = read(fd, text + size, (size_t)status.st_size - size)) > 0 || (count < 0 && errno == EINTR)) {
      if (count > 0) size += (size_t)count;
    }
    text[size] = 0;
  }
  close(fd);
  return text;
}

/* Cuts the next piece out of `*rest`. NULL at the end. */
static char *next_piece(char **rest, const char *separators) {
  char *piece;
  if (*rest == NULL) return NULL;
  piece = *rest + strspn(*rest, separators);
  *rest = piece + strcspn(piece, separators);
  if (**rest != 0) *(*rest)++ = 0;
  return *piece != 0 ? piece : NULL;
}

static char *next_line(char **rest) {
  char *line = next_piece(rest, "\r\n");
  if (line != NULL) line[strcspn(line, "#;")] = 0;
  return line;
}

static char *next_word(char **rest) {
  return next_piece(rest, " \t");
}

static int parse_address(const char *text, uint32_t *address) {
  int part;
  for (part = 0; part < 4 && text != NULL; part++) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 3 || atoi(text) > 255 || text[digits] != (part < 3 ? '.' : 0)) return 0;
    ((uint8_t *)address)[part] = (uint8_t)atoi(text);
    text += digits + 1;
  }
  return part == 4;
}

static void search_hosts(const char *name, dns_addresses *found) {
  char *text = read_file("/etc/hosts"), *rest = text, *line, *word;
  while (found->count < DNS_ADDRESS_LIMIT && (line = next_line(&rest)) != NULL) {
    if (!parse_address(next_word(&line), &found->items[found->count])) continue;
    while ((word = next_word(&line)) != NULL && !__dns_same_name(word, name)) continue;
    found->count += word != NULL;
  }
  free(text);
  if (found->count == 0 && __dns_same_name(name, "localhost")) found->items[found->count++] = htonl(INADDR_LOOPBACK);
}

static void parse_configuration(char *text, configuration *settings) {
  char *line, *word;
  settings->server_count = settings->domain_count = 0;
  while ((line = next_line(&text)) != NULL) {
    if ((word = next_word(&line)) == NULL) continue;
    if (strcmp(word, "nameserver") == 0 && settings->server_count < SERVER_LIMIT) {
      settings->server_count += parse_address(next_word(&line), &settings->servers[settings->server_count]);
    } else if (strcmp(word, "search") == 0 || strcmp(word, "domain") == 0) {
      settings->domain_count = 0;
      while (settings->domain_count < DOMAIN_LIMIT && (word = next_word(&line)) != NULL) {
        settings->domains[settings->domain_count++] = word;
      }
    }
  }
}

/* Returns whether the socket became ready before the deadline. */
static int await(int fd, int writing, const struct timeval *deadline) {
  struct timeval left;
  fd_set set;
  int ready;
  do {
    gettimeofday(&left, NULL);
    left.tv_usec = deadline->tv_usec - left.tv_usec;
    left.tv_sec = deadline->tv_sec - left.tv_sec - (left.tv_usec < 0);
    if (left.tv_usec < 0) left.tv_usec += 1000000;
    if (left.tv_sec < 0) return 0;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    ready = select(fd + 1, writing ? NULL : &set, writing ? &set : NULL, NULL, &left);
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

/* Reads or writes `size` bytes, or one datagram. Returns how many, or 0 on failure. */
static int transfer(int fd, int type, int writing, uint8_t *bytes, int size, const struct timeval *deadline) {
  int done = 0;
  while (done < size && (type == SOCK_STREAM || done == 0)) {
    size_t left = (size_t)(size - done);
    ssize_t count;
    if (!await(fd, writing, deadline)) return 0;
    count = writing ? write(fd, bytes + done, left) : read(fd, bytes + done, left);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return 0;
    if (count > 0) done += (int)count;
  }
  return done;
}

static dns_outcome converse(int fd, int type, int seconds, char *name, dns_addresses *found) {
  uint8_t message[REPLY_SIZE];
  struct timeval deadline;
  dns_outcome outcome = DNS_UNRELATED;
  /* Over TCP, a message starts with its size. */
  int size, prefix = type == SOCK_STREAM ? 2 : 0;
  unsigned id;
  gettimeofday(&deadline, NULL);
  deadline.tv_sec += seconds;
  id = ((unsigned)deadline.tv_usec ^ (unsigned)getpid() << 20) * 2654435761u >> 16;
  if ((size = __dns_write_query(message + 2, id, name)) == 0) return DNS_NO_SUCH_NAME;
  message[0] = (uint8_t)(size >> 8);
  message[1] = (uint8_t)size;
  if (transfer(fd, type, 1, message + 2 - prefix, size + prefix, &deadline) == 0) return DNS_FAILED;
  while (outcome == DNS_UNRELATED) {
    if (transfer(fd, type, 0, message, prefix, &deadline) != prefix) return DNS_FAILED;
    size = transfer(fd, type, 0, message, prefix ? message[0] << 8 | message[1] : REPLY_SIZE, &deadline);
    outcome = size == 0 ? DNS_FAILED : __dns_read_reply(message, size, id, name, found);
  }
  return outcome;
}

static dns_outcome ask_server(uint32_t server, int type, int seconds, char *name, dns_addresses *found) {
  struct sockaddr_in place = {sizeof place, AF_INET, 0, {0}, {0}};
  dns_outcome outcome = DNS_FAILED;
  int error = 0, fd = socket(AF_INET, type, 0);
  socklen_t size = sizeof error;
  struct timeval deadline;
  if (fd < 0) return DNS_FAILED;
  place.sin_port = htons(DNS_PORT);
  place.sin_addr.s_addr = server;
  gettimeofday(&deadline, NULL);
  deadline.tv_sec += seconds;
  /* Connecting a UDP socket shuts out other senders. Writing to a refused TCP one would raise SIGPIPE. */
  if (fd < FD_SETSIZE && fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
      (connect(fd, (struct sockaddr *)&place, sizeof place) == 0 || errno == EINPROGRESS) && await(fd, 1, &deadline) &&
      getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) == 0 && error == 0) {
    outcome = converse(fd, type, seconds, name, found);
  }
  close(fd);
  return outcome == DNS_TRUNCATED && type == SOCK_DGRAM ? ask_server(server, SOCK_STREAM, TCP_WAIT, name, found)
                                                        : outcome;
}

static dns_outcome ask_servers(const configuration *settings, char *name, dns_addresses *found) {
  int seconds, i;
  for (seconds = FIRST_WAIT; seconds <= LAST_WAIT; seconds *= 2) {
    for (i = 0; i < settings->server_count; i++) {
      dns_outcome outcome = ask_server(settings->servers[i], SOCK_DGRAM, seconds, name, found);
      if (outcome <= DNS_ALIAS) return outcome;
    }
  }
  return DNS_FAILED;
}

static dns_outcome resolve(const configuration *settings, const char *host, const char *domain, dns_addresses *found) {
  char name[DNS_NAME_SIZE];
  dns_outcome outcome = DNS_ALIAS;
  int aliases;
  strcpy(name, host);
  if (domain != NULL) {
    if (strlen(host) + 1 + strlen(domain) >= sizeof name) return DNS_NO_SUCH_NAME;
    strcat(strcat(name, "."), domain);
    if (name[strlen(name) - 1] == '.') name[strlen(name) - 1] = 0;
  }
  for (aliases = 0; aliases < ALIAS_LIMIT && outcome == DNS_ALIAS; aliases++) {
    outcome = ask_servers(settings, name, found);
  }
  return outcome;
}

/* A name with a dot is tried as it is before the search domains, and one without a dot after them. */
static void search_servers(const char *name, int is_absolute, dns_addresses *found) {
  char *text = read_file("/etc/resolv.conf");
  configuration settings;
  dns_outcome outcome = DNS_NO_SUCH_NAME;
  int i, has_dot = strchr(name, '.') != NULL;
  parse_configuration(text, &settings);
  if (is_absolute) settings.domain_count = 0;
  for (i = -has_dot; i <= settings.domain_count - has_dot && outcome == DNS_NO_SUCH_NAME; i++) {
    outcome = resolve(&settings, name, i >= 0 && i < settings.domain_count ? settings.domains[i] : NULL, found);
  }
  if (outcome != DNS_FOUND) found->count = 0;
  free(text);
}

struct hostent *gethostbyname(const char *host) {
  static char name[DNS_NAME_SIZE], *pointers[DNS_ADDRESS_LIMIT + 1];
  static dns_addresses found;
  static struct hostent entry;
  size_t length = strlen(host);
  int i, is_absolute = length > 0 && host[length - 1] == '.';
  if (length == 0 || (length -= (size_t)is_absolute) >= sizeof name) return NULL;
  memmove(name, host, length);
  name[length] = 0;
  found.count = parse_address(name, found.items);
  if (found.count == 0) search_hosts(name, &found);
  if (found.count == 0) search_servers(name, is_absolute, &found);
  if (found.count == 0) return NULL;
  for (i = 0; i < found.count; i++) pointers[i] = (char *)&found.items[i];
  pointers[i] = NULL;
  entry.h_name = name;
  entry.h_aliases = &pointers[i];
  entry.h_addrtype = AF_INET;
  entry.h_length = 4;
  entry.h_addr_list = pointers;
  return &entry;
}

#include "dns.h"

#include <ctype.h>
#include <string.h>

#define HEADER_SIZE 12
#define LONGEST_LABEL 63
#define POINTER_MARK 0xc0
#define POINTER_LIMIT 64
#define ALIAS_LIMIT 16
#define TYPE_ADDRESS 1
#define TYPE_ALIAS 5
#define CLASS_INTERNET 1
#define FLAG_REPLY 0x80
#define FLAG_TRUNCATED 2
#define FLAG_RECURSE 1
#define CODE_NO_SUCH_NAME 3
#define SHORT_AT(bytes) ((bytes)[0] << 8 | (bytes)[1])

int __dns_same_name(const char *one, const char *other) {
  for (; tolower(*one) == tolower(*other); one++, other++) {
    if (*one == 0) return 1;
  }
  return 0;
}

int __dns_write_query(uint8_t *query, unsigned id, const char *name) {
  uint8_t *next = query + HEADER_SIZE;
  if (strlen(name) >= DNS_NAME_SIZE) return 0;
  memset(query, 0, DNS_QUERY_SIZE);
  query[0] = (uint8_t)(id >> 8);
  query[1] = (uint8_t)id;
  query[2] = FLAG_RECURSE;
  query[5] = 1;
  do {
    size_t length = strcspn(name, ".");
    if (length == 0 || length > LONGEST_LABEL) return 0;
    *next++ = (uint8_t)length;
    memcpy(next, name, length);
    next += length;
    name += length;
  } while (*name++ != 0);
  next[2] = TYPE_ADDRESS;
  next[4] = CLASS_INTERNET;
  return (int)(next + 5 - query);
}

/* Returns the offset after the name, or 0 if it is malformed. */
static int read_name(const uint8_t *reply, int size, int at, char *name) {
  int after = 0, used = 0, pointers = 0;
  while (at < size && reply[at] != 0) {
    int length = reply[at];
    if (length >= POINTER_MARK) {
      if (at + 1 >= size || ++pointers > POINTER_LIMIT) return 0;
      if (after == 0) after = at + 2;
      at = SHORT_AT(reply + at) - (POINTER_MARK << 8);
      continue;
    }
    if (used > 0) name[used++] = '.';
    if (length > LONGEST_LABEL || at + 1 + length > size || used + length >= DNS_NAME_SIZE) return 0;
    memcpy(name + used, reply + at + 1, (size_t)length);
    used += length;
    at += 1 + length;
  }
  name[used] = 0;
  return at >= size ? 0 : after != 0 ? after : at + 1;
}

/* One pass over the answers: collects the addresses of `name`, or replaces it by what it is an alias of. */
static dns_outcome read_answers(const uint8_t *reply, int size, int at, char *name, dns_addresses *found) {
  char owner[DNS_NAME_SIZE];
  int left, length;
  for (left = SHORT_AT(reply + 6); left > 0; left--, at += length) {
    int type;
    at = read_name(reply, size, at, owner);
    if (at == 0 || at + 10 > size) return DNS_FAILED;
    type = SHORT_AT(reply + at + 2) == CLASS_INTERNET ? SHORT_AT(reply + at) : 0;
    length = SHORT_AT(reply + at + 8);
    at += 10;
    if (at + length > size) return DNS_FAILED;
    if (!__dns_same_name(owner, name)) continue;
    if (type == TYPE_ALIAS) {
      if (read_name(reply, size, at, owner) == 0) return DNS_FAILED;
      strcpy(name, owner);
      return DNS_ALIAS;
    }
    if (type == TYPE_ADDRESS && length == 4 && found->count < DNS_ADDRESS_LIMIT) {
      memcpy(&found->items[found->count++], reply + at, 4);
    }
  }
  return found->count > 0 ? DNS_FOUND : DNS_NO_SUCH_NAME;
}

dns_outcome __dns_read_reply(const uint8_t *reply, int size, unsigned id, char *name, dns_addresses *found) {
  char asked[DNS_NAME_SIZE];
  int at, aliases;
  if (size < HEADER_SIZE || SHORT_AT(reply) != (int)(id & 0xffff) || !(reply[2] & FLAG_REPLY)) return DNS_UNRELATED;
  if (reply[2] & FLAG_TRUNCATED) return DNS_TRUNCATED;
  if (SHORT_AT(reply + 4) != 1) return DNS_FAILED;
  at = read_name(reply, size, HEADER_SIZE, asked);
  if (at == 0 || !__dns_same_name(asked, name)) return DNS_UNRELATED;
  if ((reply[3] & 15) != 0) return (reply[3] & 15) == CODE_NO_SUCH_NAME ? DNS_NO_SUCH_NAME : DNS_FAILED;
  for (aliases = 0; aliases < ALIAS_LIMIT; aliases++) {
    dns_outcome outcome;
    found->count = 0;
    outcome = read_answers(reply, size, at + 4, name, found);
    if (outcome != DNS_ALIAS) return outcome == DNS_NO_SUCH_NAME && aliases > 0 ? DNS_ALIAS : outcome;
  }
  return DNS_FAILED;
}

/* DNS messages for IPv4 addresses (RFC 1035). Names are dotted text, without a final dot. */
#ifndef SDK_DNS_H
#define SDK_DNS_H

#include <stdint.h>

#define DNS_NAME_SIZE 254
#define DNS_QUERY_SIZE (12 + DNS_NAME_SIZE + 1 + 4)
#define DNS_ADDRESS_LIMIT 16

typedef struct {
  int count;
  uint32_t items[DNS_ADDRESS_LIMIT]; /* in network order */
} dns_addresses;

typedef enum {
  DNS_FOUND,
  DNS_NO_SUCH_NAME,
  DNS_ALIAS, /* the reply names another host, without its addresses */
  DNS_TRUNCATED,
  DNS_FAILED,
  DNS_UNRELATED /* not a reply to this query */
} dns_outcome;

int __dns_same_name(const char *one, const char *other);

/* Returns the query's size, or 0 if the name is not a valid one. */
int __dns_write_query(uint8_t *query, unsigned id, const char *name);

/* Follows aliases, replacing `name`, which has room for DNS_NAME_SIZE bytes. */
dns_outcome __dns_read_reply(const uint8_t *reply, int size, unsigned id, char *name, dns_addresses *found);

#endif

/* Directory entries, in the old layout and in the one with 64-bit inode numbers. */
#include "names.h"
#include "volumes.h"

#include <dirent.h>

#define LEAST_BUFFER 4096
#define NFS_BLOCK 4096

/* An NFS folder as the kernel caches it: whole entries, the last in each block stretched to the block's end. */
static struct listing {
  char *bytes;
  size_t size, position;
} listings[DESCRIPTOR_LIMIT];

long count_entries(const char *path) {
  DIR *folder = opendir(path);
  long count = 0;
  if (folder == NULL) return 2;
  while (readdir(folder) != NULL) count++;
  closedir(folder);
  return count;
}

/* Returns the record's size. */
static size_t write_entry(long record, const char *name, uint64_t inode, int type, int is_wide) {
  size_t length = strlen(name), start = is_wide ? 21 : 8, size = (start + length + 8) & -(size_t)8;
  memset((void *)record, 0, size);
  set_field(record, 0, is_wide ? 8 : 4, inode);
  set_field(record, is_wide ? 16 : 4, 2, size);
  set_field(record, is_wide ? 18 : 7, is_wide ? 2 : 1, length);
  set_field(record, is_wide ? 20 : 6, 1, (uint64_t)type);
  memcpy((char *)record + start, name, length);
  return size;
}

/* Fills at most LEAST_BUFFER bytes. Sets `last` to the offset of the last record. */
static long read_batch(int fd, long records, int is_wide, size_t *last) {
  /* HFS+'s spelling can triple a name. */
  uint64_t entries[LEAST_BUFFER / 3 / 8];
  ssize_t at, size = getdents64(fd, entries, sizeof entries);
  int is_nfs = is_open_on_nfs(fd);
  size_t used = 0;
  for (at = 0; at < size;) {
    const struct dirent64 *entry = (const struct dirent64 *)((char *)entries + at);
    int type = is_nfs ? DT_UNKNOWN : entry->d_type == DT_LNK && release < OSX_10_3 ? DT_REG : entry->d_type;
    char name[3 * sizeof entry->d_name];
    listed_name(entry->d_name, entry->d_ino, name);
    *last = used;
    used += write_entry(records + (long)used, is_nfs ? entry->d_name : name, entry->d_ino, type, is_wide);
    at += entry->d_reclen;
  }
  return size < 0 ? -1 : (long)used;
}

static int cache_listing(int fd, struct listing *listing) {
  for (;;) {
    long block, used;
    size_t last;
    if ((listing->bytes = realloc(listing->bytes, listing->size + NFS_BLOCK)) == NULL) violation("out of memory");
    block = (long)memset(listing->bytes + listing->size, 0, NFS_BLOCK);
    if ((used = read_batch(fd, block, 0, &last)) <= 0) return used == 0;
    set_field(block, last + 4, 2, NFS_BLOCK - last);
    listing->size += NFS_BLOCK;
  }
}

/* Through 10.2, NFS hands over as many bytes as there is room for, even if that cuts an entry in two. */
static long read_cached_bytes(int fd, char *buffer, size_t room) {
  struct listing *listing = &listings[fd];
  size_t size;
  if (listing->bytes == NULL && !cache_listing(fd, listing)) return -1;
  size = listing->size - listing->position < room ? listing->size - listing->position : room;
  memcpy(buffer, listing->bytes + listing->position, size);
  listing->position += size;
  return (long)size;
}

void forget_listing(int fd) {
  if (fd < 0 || fd >= DESCRIPTOR_LIMIT) return;
  free(listings[fd].bytes);
  memset(&listings[fd], 0, sizeof listings[fd]);
}

static long read_entries(const long *argument, int is_wide) {
  int fd = (int)argument[0];
  size_t last;
  if ((unsigned)argument[2] < LEAST_BUFFER) violation("directories need a buffer of at least 4096 bytes");
  if (argument[3] == 0) return fail(EFAULT);
  set_field(argument[3], 0, is_wide ? 8 : 4, 0);
  if (release < OSX_10_3 && (unsigned)fd < DESCRIPTOR_LIMIT && is_open_on_nfs(fd)) {
    return read_cached_bytes(fd, (char *)argument[1], (unsigned)argument[2]);
  }
  return read_batch(fd, argument[1], is_wide, &last);
}

long sys_getdirentries(const long *argument) {
  return read_entries(argument, 0);
}

long sys_getdirentries64(const long *argument) {
  return read_entries(argument, 1);
}

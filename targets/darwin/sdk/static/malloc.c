/* Small blocks come in four sizes to each power of two, and go back to a list for their size. Large blocks are
 * mapped and unmapped singly. A block's size, header included, is in the word before it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "kernel.h"

#define ALIGNMENT 16
#define HEADER sizeof(size_t)
#define LARGEST_SMALL (32ul << 10)
#define CHUNK_SIZE (256ul << 10)
#define LIST_COUNT 44
#define SIZE_OF(block) (((size_t *)(block))[-1])

static void *free_lists[LIST_COUNT];
static char *unused;
static size_t unused_size;

/* Rounds `size` up to its list's. */
static void **list_for(size_t *size) {
  size_t steps = (*size - 1) / ALIGNMENT, doublings = 0;
  for (; steps >= 8; steps /= 2) doublings++;
  *size = (steps + 1) * ALIGNMENT << doublings;
  return &free_lists[steps + 4 * doublings];
}

static char *map(size_t size) {
  char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_ANON | MAP_PRIVATE, -1, 0);
  if (pages != MAP_FAILED) return pages + ALIGNMENT;
  errno = ENOMEM;
  return NULL;
}

static char *take_small(size_t *size) {
  void **list = list_for(size);
  char *block = *list;
  if (block != NULL) {
    *list = *(void **)block;
    return block;
  }
  if (unused_size < *size) {
    if ((block = map(CHUNK_SIZE)) == NULL) return NULL;
    unused = block;
    unused_size = CHUNK_SIZE - ALIGNMENT;
  }
  unused_size -= *size;
  unused += *size;
  return unused - *size;
}

void *malloc(size_t size) {
  char *block;
  if (size <= LARGEST_SMALL - HEADER) {
    size += HEADER;
    block = take_small(&size);
  } else {
    /* A size that would wrap round becomes one that the kernel refuses. */
    size = size > -2 * PAGE_SIZE ? -PAGE_SIZE : (size + ALIGNMENT + PAGE_SIZE - 1) & -PAGE_SIZE;
    block = map(size);
  }
  if (block != NULL) SIZE_OF(block) = size;
  return block;
}

void free(void *block) {
  void **list;
  if (block == NULL) return;
  if (SIZE_OF(block) > LARGEST_SMALL) {
    munmap((char *)block - ALIGNMENT, SIZE_OF(block));
    return;
  }
  list = list_for(&SIZE_OF(block));
  *(void **)block = *list;
  *list = block;
}

void *calloc(size_t count, size_t size) {
  void *block = malloc(size != 0 && count > (size_t)-1 / size ? (size_t)-1 : count * size);
  /* Fresh pages are zero already, and cost no memory until they are touched. */
  if (block != NULL && SIZE_OF(block) <= LARGEST_SMALL) memset(block, 0, count * size);
  return block;
}

void *realloc(void *block, size_t size) {
  size_t room;
  void *moved;
  if (block == NULL) return malloc(size);
  room = SIZE_OF(block) - (SIZE_OF(block) > LARGEST_SMALL ? ALIGNMENT : HEADER);
  if (size <= room && size >= room / 2) return block;
  if ((moved = malloc(size)) == NULL) return NULL;
  memcpy(moved, block, size < room ? size : room);
  free(block);
  return moved;
}

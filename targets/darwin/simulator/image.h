/* A Mach-O file in memory, with the checks that every kernel makes. */
#ifndef SIMULATOR_IMAGE_H
#define SIMULATOR_IMAGE_H

#include "simulator.h"

#define SEGMENT_COMMAND BY_WORD(0x1u, 0x19u)
#define HEADER_FLAG_DYNAMIC 4
#define HEADER_FLAG_PIE 0x200000

typedef struct {
  const char *path;
  long start; /* of this processor's slice */
  size_t size;
  uint32_t flags;
} image;

typedef struct {
  unsigned long address, memory_size, file_offset, file_size;
  int protection;
} segment;

int is_mach_o(const char *path);
image read_image(const char *path);
void refuse(const image *file, const char *reason) __attribute__((noreturn));

/* The address of a load command, or 0 past the last one. */
long load_command(const image *file, uint32_t index);
#define COMMAND_TYPE(command) ((uint32_t)get_field(command, 0, 4))
#define COMMAND_SIZE(command) ((uint32_t)get_field(command, 4, 4))

segment read_segment(const image *file, long command, unsigned long page_size);
/* Fills mapped memory as the kernel does: whole pages of the file, without clearing the tail of the last. */
void copy_segment(const image *file, const segment *part, char *memory, unsigned long page_size);

#endif

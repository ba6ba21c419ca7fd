#include "image.h"

#include <arpa/inet.h>
#include <sys/mman.h>
#include <sys/stat.h>

#if defined(__powerpc__)
#define CPU_TYPE 18u
#elif defined(__i386__)
#define CPU_TYPE 7u
#elif defined(__x86_64__)
#define CPU_TYPE 0x01000007u
#else
#define CPU_TYPE 0x0100000cu
#endif

#define MAGIC BY_WORD(0xfeedfaceu, 0xfeedfacfu)
#define FAT_MAGIC 0xcafebabeu
#define FAT_TABLE_LIMIT 512
#define HEADER_SIZE BY_WORD(28u, 32u)
#define TYPE_EXECUTE 2
#define WORD sizeof(long)

void refuse(const image *file, const char *reason) {
  violation("the kernel would refuse %s: %s", file->path, reason);
}

int is_mach_o(const char *path) {
  uint32_t magic = 0;
  int fd = open(path, O_RDONLY | O_NONBLOCK);
  if (fd < 0) return 0;
  if (read(fd, &magic, sizeof magic) < 0) magic = 0;
  close(fd);
  return magic == MAGIC || ntohl(magic) == FAT_MAGIC;
}

static uint32_t fat_word(const image *file, size_t index) {
  return ntohl((uint32_t)get_field(file->start, 4 * index, 4));
}

static void choose_slice(image *file) {
  uint32_t i, count = fat_word(file, 1), end = 0, chosen = 0;
  if (count > (FAT_TABLE_LIMIT - 8) / 20) refuse(file, "its table of slices is too long");
  for (i = 2; i < 2 + 5 * count; i += 5) {
    uint32_t offset = fat_word(file, i + 2), size = fat_word(file, i + 3);
    if (offset < end || offset > file->size || size > file->size - offset) refuse(file, "a slice is out of place");
    if (offset % (CPU_TYPE == 0x0100000cu ? 16384 : 4096) != 0 && fat_word(file, i) == CPU_TYPE) {
      refuse(file, "a slice is not aligned");
    }
    if (fat_word(file, i) == CPU_TYPE) chosen = i;
    end = offset + size;
  }
  if (chosen == 0) refuse(file, "it has no slice for this processor");
  if (fat_word(file, chosen + 3) < 4096) refuse(file, "its slice is shorter than a page");
  if (get_field(file->start, fat_word(file, chosen + 2) + 8, 4) != fat_word(file, chosen + 1)) {
    refuse(file, "a slice's header disagrees with the table");
  }
  file->size = fat_word(file, chosen + 3);
  file->start += (long)fat_word(file, chosen + 2);
}

image read_image(const char *path) {
  struct stat status;
  image file;
  int fd = open(path, O_RDONLY);
  file.path = path;
  if (fd < 0 || fstat(fd, &status) < 0) violation("cannot read %s: %s", path, strerror(errno));
  file.size = (size_t)status.st_size;
  if (file.size < 4096) refuse(&file, "it is shorter than a page");
  file.start = (long)mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (file.start == -1) violation("cannot read %s: %s", path, strerror(errno));
  close(fd);
  if (fat_word(&file, 0) == FAT_MAGIC) choose_slice(&file);
  if (get_field(file.start, 0, 4) != MAGIC || get_field(file.start, 4, 4) != CPU_TYPE) {
    refuse(&file, "it is for another processor");
  }
  if (get_field(file.start, 12, 4) != TYPE_EXECUTE) refuse(&file, "it is not an executable");
  if (get_field(file.start, 20, 4) > file.size - HEADER_SIZE) refuse(&file, "its commands run past its end");
  file.flags = (uint32_t)get_field(file.start, 24, 4);
  return file;
}

long load_command(const image *file, uint32_t index) {
  long command = file->start + (long)HEADER_SIZE;
  uint32_t left = (uint32_t)get_field(file->start, 20, 4);
  if (index >= get_field(file->start, 16, 4)) return 0;
  for (;; index--) {
    if (left < 8 || COMMAND_SIZE(command) < 8 || COMMAND_SIZE(command) > left) refuse(file, "a command has a bad size");
    if (index == 0) return command;
    left -= COMMAND_SIZE(command);
    command += (long)COMMAND_SIZE(command);
  }
}

segment read_segment(const image *file, long command, unsigned long page_size) {
  segment part;
  if (COMMAND_SIZE(command) < BY_WORD(56, 72)) refuse(file, "a segment command is too short");
  part.address = (unsigned long)get_field(command, 24, WORD);
  part.memory_size = (unsigned long)get_field(command, 24 + WORD, WORD);
  part.file_offset = (unsigned long)get_field(command, 24 + 2 * WORD, WORD);
  part.file_size = (unsigned long)get_field(command, 24 + 3 * WORD, WORD);
  part.protection = (int)get_field(command, 28 + 4 * WORD, 4);
  if (part.file_offset > file->size || part.file_size > file->size - part.file_offset) {
    refuse(file, "a segment runs past its end");
  }
  if (part.file_offset % page_size != 0 || part.address % page_size != 0) refuse(file, "a segment is not aligned");
  if (part.file_size > part.memory_size) refuse(file, "a segment is larger in the file than in memory");
  part.memory_size = (part.memory_size + page_size - 1) & -page_size;
  return part;
}

void copy_segment(const image *file, const segment *part, char *memory, unsigned long page_size) {
  size_t size = (part->file_size + page_size - 1) & -page_size, available = file->size - part->file_offset;
  memcpy(memory, (char *)file->start + part->file_offset, size < available ? size : available);
}

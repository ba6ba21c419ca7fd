/* Plays dyld for an arm64 program: slides it to a new address, binds its imports and calls main. */
#include "image.h"
#include "library.h"

#include <sys/mman.h>

#define PAGE 16384ul
#define SEGMENT_LIMIT 16
#define LOAD_LIBRARY_COMMAND 0xcu
#define SIGNATURE_COMMAND 0x1du
#define DYLD_INFO_COMMAND 0x80000022u
#define MAIN_COMMAND 0x80000028u
#define PAGE_ZERO_SIZE (1ul << 32)

static segment segments[SEGMENT_LIMIT];
static size_t segment_count;
static unsigned long slide;

typedef struct {
  const image *file;
  const unsigned char *next, *end;
  unsigned long segment, offset;
} opcodes;

static opcodes opcodes_at(const image *file, long command, size_t field) {
  unsigned long offset = get_field(command, field, 4), size = get_field(command, field + 4, 4);
  opcodes stream = {NULL, NULL, NULL, 0, 0};
  if (offset + size > file->size) refuse(file, "its dyld information runs past its end");
  stream.file = file;
  stream.next = (const unsigned char *)file->start + offset;
  stream.end = stream.next + size;
  return stream;
}

static unsigned long read_number(opcodes *stream) {
  unsigned long value = 0;
  int shift;
  for (shift = 0; stream->next < stream->end && shift < 64; shift += 7) {
    value |= (*stream->next & 0x7ful) << shift;
    if (*stream->next++ < 0x80) break;
  }
  return value;
}

/* The pointer to fix next. Steps over it, and `skip` bytes more. */
static unsigned long *take_pointer(opcodes *stream, unsigned long skip) {
  const segment *part = &segments[stream->segment];
  unsigned long offset = stream->offset;
  if (!(part->protection & PROT_WRITE) || offset >= part->memory_size) refuse(stream->file, "a fix-up is misplaced");
  stream->offset += 8 + skip;
  return (unsigned long *)(slide + part->address + offset);
}

static void rebase(opcodes stream) {
  while (stream.next < stream.end && *stream.next != 0) {
    unsigned long opcode = *stream.next >> 4, immediate = *stream.next++ & 15u, count = 0, skip = 0;
    if (opcode == 2) stream.segment = immediate, stream.offset = read_number(&stream);
    if (opcode == 3) stream.offset += read_number(&stream);
    if (opcode == 4) stream.offset += 8 * immediate;
    if (opcode >= 5) count = opcode == 5 ? immediate : opcode == 7 ? 1 : read_number(&stream);
    if (opcode >= 7) skip = read_number(&stream);
    while (count-- > 0) *take_pointer(&stream, skip) += slide;
  }
}

static void bind_imports(opcodes stream) {
  unsigned long target = 0;
  while (stream.next < stream.end) {
    unsigned long opcode = *stream.next >> 4, immediate = *stream.next++ & 15u, count = 0, skip = 0;
    if (opcode == 4) {
      target = library_symbol((const char *)stream.next);
      stream.next += strlen((const char *)stream.next) + 1;
    }
    if (opcode == 2) read_number(&stream);
    if (opcode == 6 && read_number(&stream) != 0) violation("an import with an addend is not simulated");
    if (opcode == 7) stream.segment = immediate, stream.offset = read_number(&stream);
    if (opcode == 8) stream.offset += read_number(&stream);
    if (opcode >= 9) count = opcode == 12 ? read_number(&stream) : 1;
    if (opcode >= 10) skip = opcode == 11 ? 8 * immediate : read_number(&stream);
    while (count-- > 0) *take_pointer(&stream, skip) = target;
  }
}

static long required_command(const image *file, uint32_t type, const char *complaint) {
  uint32_t i;
  long command;
  for (i = 0; (command = load_command(file, i)) != 0; i++) {
    if (COMMAND_TYPE(command) == type) return command;
  }
  refuse(file, complaint);
}

static void map_segments(const image *file) {
  unsigned long end = PAGE_ZERO_SIZE;
  size_t i;
  long command;
  char *memory;
  for (i = 0; (command = load_command(file, (uint32_t)i)) != 0; i++) {
    if (COMMAND_TYPE(command) != SEGMENT_COMMAND || segment_count == SEGMENT_LIMIT) continue;
    segments[segment_count++] = read_segment(file, command, PAGE);
  }
  if (segment_count < 2 || segments[0].memory_size != PAGE_ZERO_SIZE) refuse(file, "it needs a 4 GiB page zero");
  for (i = 1; i < segment_count; i++) {
    if (segments[i].address < end) refuse(file, "its segments overlap");
    end = segments[i].address + segments[i].memory_size;
  }
  memory = mmap(NULL, end - PAGE_ZERO_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) violation("there is no memory for the program");
  slide = (unsigned long)memory - PAGE_ZERO_SIZE;
  for (i = 1; i < segment_count; i++) {
    memory = (char *)(slide + segments[i].address);
    copy_segment(file, &segments[i], memory, PAGE);
    __builtin___clear_cache(memory, memory + segments[i].file_size);
    mprotect(memory, segments[i].memory_size, segments[i].protection);
  }
}

void run_program(const char *path, char **arguments) {
  image file = read_image(path);
  long fixups = required_command(&file, DYLD_INFO_COMMAND, "it has no dyld information");
  long library = required_command(&file, LOAD_LIBRARY_COMMAND, "it does not load libSystem");
  unsigned long entry = get_field(required_command(&file, MAIN_COMMAND, "it has no LC_MAIN"), 8, 8);
  int count = 0;
  required_command(&file, SIGNATURE_COMMAND, "it is not signed");
  if (!(file.flags & HEADER_FLAG_DYNAMIC) || !(file.flags & HEADER_FLAG_PIE))
    refuse(&file, "it must be dynamic and PIE");
  if (strcmp((char *)library + get_field(library, 8, 4), "/usr/lib/libSystem.B.dylib") != 0) {
    refuse(&file, "it loads a library other than libSystem");
  }
  map_segments(&file);
  rebase(opcodes_at(&file, fixups, 8));
  bind_imports(opcodes_at(&file, fixups, 16));
  bind_imports(opcodes_at(&file, fixups, 32));
  while (arguments[count] != NULL) count++;
  _exit(((int (*)(int, char **, char **))(slide + segments[1].address + entry))(count, arguments, environ));
}

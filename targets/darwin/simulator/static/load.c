/* Loads a static executable by the rules of every kernel from 10.0 on, and redirects its one trap. */
#include "image.h"
#include "trap.h"

#include <sys/mman.h>

#define PAGE 4096ul
#define UNIX_THREAD_COMMAND 5
#define WORD sizeof(long)
#define STACK_TOP 0xc0000000ul

#if defined(__powerpc__)
enum { THREAD_FLAVOR = 1, THREAD_COUNT = 40, ENTRY_INDEX = 0 };
static const unsigned char trap_signature[] = {0x7d, 0x49, 0x53, 0x78, 0x44, 0x00, 0x00, 0x02};
#elif defined(__i386__)
enum { THREAD_FLAVOR = 1, THREAD_COUNT = 16, ENTRY_INDEX = 10 };
static const unsigned char trap_signature[] = {0x0f, 0x1f, 0x80, 'T', 'R', 'A', 'P', 0xcd, 0x80};
#else
enum { THREAD_FLAVOR = 4, THREAD_COUNT = 42, ENTRY_INDEX = 16 };
static const unsigned char trap_signature[] = {0x0f, 0x1f, 0x80, 'T', 'R', 'A', 'P', 0x0f, 0x05};
#endif

int handle_trap(long number, const long *argument, long results[2]) {
  int error = system_call(number, argument, &results[0]);
  if (error != 0) results[0] = error;
  results[1] = error != 0 ? -0x2153 : second_result;
  return error != 0;
}

static void redirect_trap(const image *file, unsigned char *code, size_t size) {
  unsigned char *site = memmem(code, size, trap_signature, sizeof trap_signature);
  if (site == NULL) violation("%s has no system-call stub that the simulator knows", file->path);
  after_trap = (unsigned long)site + sizeof trap_signature;
#ifdef __powerpc__
  /* An absolute branch. */
  set_field((long)site, 4, 4, 0x48000002u | (unsigned long)trap_entry);
#else
  /* Four one-byte no-ops and a relative call. */
  memset(site, 0x90, 4);
  site[4] = 0xe8;
  set_field((long)site, 5, 4, (unsigned long)trap_entry - after_trap);
#endif
}

static char *map_at(unsigned long address, size_t size) {
  char *memory = mmap((void *)address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == (char *)address ? memory : NULL;
}

static void load_segment(const image *file, const segment *part) {
  char *memory = map_at(part->address, part->memory_size);
  if (memory == NULL) refuse(file, "its segments overlap, or Linux cannot map their addresses");
  copy_segment(file, part, memory, PAGE);
  if (part->protection & PROT_EXEC) redirect_trap(file, (unsigned char *)memory, part->file_size);
  mprotect(memory, part->memory_size, part->protection);
}

static unsigned long entry_of(const image *file, long command) {
  size_t i;
  if (COMMAND_SIZE(command) != 16 + 4 * THREAD_COUNT || get_field(command, 8, 4) != THREAD_FLAVOR ||
      get_field(command, 12, 4) != THREAD_COUNT) {
    refuse(file, "its thread state has the wrong flavor or size");
  }
  for (i = 0; i < 4 * THREAD_COUNT / WORD; i++) {
    if (i != ENTRY_INDEX && get_field(command, 16 + i * WORD, WORD) != 0) refuse(file, "it presets a register");
  }
  return (unsigned long)get_field(command, 16 + ENTRY_INDEX * WORD, WORD);
}

/* Returns the entry point. */
static unsigned long load(const image *file) {
  segment text = {0, 0, 0, 0, 0};
  unsigned long entry = 0, page_zero = 0;
  uint32_t i, threads = 0, headers = 0;
  long command;
  if (file->flags & (HEADER_FLAG_DYNAMIC | HEADER_FLAG_PIE)) refuse(file, "it asks for the dynamic linker");
  for (i = 0; (command = load_command(file, i)) != 0; i++) {
    if (COMMAND_TYPE(command) == SEGMENT_COMMAND) {
      segment part = read_segment(file, command, PAGE);
      if (part.file_offset == 0 && part.file_size > 0 && headers++ == 0) text = part;
      if (part.address == 0 && part.protection == 0) {
        page_zero = part.memory_size;
      } else {
        if (part.address < page_zero) refuse(file, "a segment overlaps page zero");
        load_segment(file, &part);
      }
    } else if (i == 0) {
      refuse(file, "its first command is not a segment");
    } else if (COMMAND_TYPE(command) == UNIX_THREAD_COMMAND) {
      threads++;
      entry = entry_of(file, command);
    }
  }
  if (threads != 1) refuse(file, "it needs exactly one LC_UNIXTHREAD");
  if (page_zero == 0 && IS_64_BIT) refuse(file, "it has no page zero");
  if (headers != 1 || text.protection != (PROT_READ | PROT_EXEC)) refuse(file, "one code segment must map its header");
  if (entry - text.address >= text.memory_size) refuse(file, "its entry point is outside its code");
  return entry;
}

static size_t count_words(char **words, size_t *bytes) {
  size_t count;
  for (count = 0; words[count] != NULL; count++) *bytes += strlen(words[count]) + 1;
  return count;
}

/* Copies the strings to `*text` and their addresses, then a null pointer, to `slot`. Returns the next slot. */
static long *push_words(long *slot, char **words, char **text) {
  for (; *words != NULL; words++) {
    *slot++ = (long)*text;
    *text = stpcpy(*text, *words) + 1;
  }
  return slot + 1;
}

/* Returns the stack pointer, which is aligned to a word and deliberately to no more. */
static unsigned long build_stack(const image *file, char **arguments) {
  size_t size = release < OSX_10_3 ? 512ul << 10 : 8ul << 20;
  size_t bytes = 0, count = count_words(arguments, &bytes), slots = 5 + count + count_words(environ, &bytes);
  char *extra[2] = {NULL, NULL}, *text;
  /* Only a hint: Linux may have its own stack there. */
  char *base = mmap((void *)(STACK_TOP - size), size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  long *top;
  if (base == MAP_FAILED) violation("there is no memory for a stack");
  if (bytes + slots * WORD > ARGUMENT_BYTES) refuse(file, "its arguments and environment are too long");
  extra[0] = (char *)file->path;
  count_words(extra, &bytes);
  text = base + size - bytes;
  top = (long *)(((unsigned long)text - slots * WORD) & -16ul) - 1;
  *top = (long)count;
  push_words(push_words(push_words(top + 1, arguments, &text), environ, &text), extra, &text);
  return (unsigned long)top;
}

void run_program(const char *path, char **arguments) {
  image file = read_image(path);
  unsigned long entry = load(&file);
  enter_program(entry, build_stack(&file, arguments));
}

#include "names.h"
#include "volumes.h"

#include <ctype.h>
#include <dirent.h>

#define DARWIN_PATH_LIMIT 1024
#define NAME_SIZE (9 * DARWIN_PATH_LIMIT)
#define NAME_LIMIT 255
#define HANGUL_FIRST 0xac00
#define HANGUL_COUNT 11172

static int compare_code(const void *code, const void *mapping) {
  return (int)*(const unsigned *)code - ((const unicode_mapping *)mapping)->code;
}

static char *put_code(char *out, unsigned code) {
  if (code >= 0x800) {
    *out++ = (char)(0xe0 | code >> 12);
    *out++ = (char)(0x80 | (code >> 6 & 0x3f));
  } else if (code >= 0x80) {
    *out++ = (char)(0xc0 | code >> 6);
  }
  *out++ = (char)(code < 0x80 ? code : 0x80 | (code & 0x3f));
  return out;
}

/* The size of the character at `text`, or 0 if HFS+ cannot store it. 10.0 has no room for those of four bytes. */
static int read_code(const unsigned char *text, unsigned *code) {
  static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
  int i, size = text[0] < 0x80 ? 1 : text[0] < 0xc2 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
  *code = size == 1 ? text[0] : text[0] & (0x7fu >> size);
  for (i = 1; i < size; i++) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    *code = *code << 6 | (text[i] & 0x3fu);
  }
  return *code < least[size] || text[0] > 0xf4 || (size == 4 && release < OSX_10_1) ? 0 : size;
}

/* From 10.5 on, a byte that cannot be stored is spelt as %XX instead. */
static int is_refused(const char *name) {
  unsigned code;
  int size = 1;
  for (; *name != 0 && size > 0; name += size) size = read_code((const unsigned char *)name, &code);
  return size == 0 && release < OSX_10_5;
}

/* 10.0 decomposes only Latin-1 and kana. 10.1 adds more Latin, Cyrillic and Hangul, and 10.2 the rest. */
static int is_decomposed(unsigned code) {
  if (release >= OSX_10_2 || code <= 0xff || (code >= 0x3000 && code <= 0x30ff)) return 1;
  if (release < OSX_10_1) return 0;
  return code <= 0x1df || (code >= 0x401 && code <= 0x45e) || code == 0x1e3f || code - HANGUL_FIRST < HANGUL_COUNT;
}

static void map_name(const char *name, char *out, const unicode_mapping *table, size_t count) {
  while (*name != 0) {
    unsigned code, i;
    int size = read_code((const unsigned char *)name, &code);
    int is_mapped = (size == 2 || size == 3) && (table == lower_cases || is_decomposed(code));
    const unicode_mapping *found = is_mapped ? bsearch(&code, table, count, sizeof *table, compare_code) : NULL;
    if (found != NULL) {
      for (i = 0; i < 4 && found->replacement[i] != 0; i++) out = put_code(out, found->replacement[i]);
    } else if (is_mapped && table == decompositions && (i = code - HANGUL_FIRST) < HANGUL_COUNT) {
      out = put_code(put_code(out, 0x1100 + i / 588), 0x1161 + i % 588 / 28);
      if (i % 28 != 0) out = put_code(out, 0x11a7 + i % 28);
    } else if (size > 1) {
      out = mempcpy(out, name, (size_t)size);
    } else if (size == 0 && release >= OSX_10_5) {
      out += sprintf(out, "%%%02X", (unsigned char)*name);
    } else {
      *out++ = table == lower_cases ? (char)tolower((unsigned char)*name) : *name;
    }
    name += size > 0 ? size : 1;
  }
  *out = 0;
}

static void decompose_name(const char *name, char *result) {
  map_name(name, result, decompositions, decomposition_count);
}

/* A name that decomposing makes too long is cut, and ends in the file's number. */
void listed_name(const char *name, uint64_t inode, char *result) {
  char number[16];
  size_t end;
  decompose_name(name, result);
  if (strlen(result) <= NAME_LIMIT) return;
  end = NAME_LIMIT - (size_t)sprintf(number, "#%X", (unsigned)inode);
  while ((result[end] & 0xc0) == 0x80) end--;
  strcpy(result + end, number);
}

static void fold_name(const char *name, char *result) {
  char decomposed[NAME_SIZE];
  decompose_name(name, decomposed);
  map_name(decomposed, result, lower_cases, lower_case_count);
}

static int answers_to(const struct dirent *entry, const char *name, const char *folded) {
  char candidate[NAME_SIZE];
  fold_name(entry->d_name, candidate);
  if (strcmp(candidate, folded) == 0) return 1;
  if (strchr(name, '#') == NULL) return 0;
  listed_name(entry->d_name, entry->d_ino, candidate);
  return strcmp(candidate, name) == 0;
}

/* Replaces `name`, the last part of `path`, by the entry that HFS+ would take it for. */
static int find_equivalent(char *path, char *name) {
  char wanted[NAME_SIZE], first = *name;
  struct dirent *entry;
  DIR *folder;
  fold_name(name, wanted);
  *name = 0;
  folder = opendir(*path != 0 ? path : ".");
  *name = first;
  if (folder == NULL) return 0;
  while ((entry = readdir(folder)) != NULL && !answers_to(entry, name, wanted)) continue;
  if (entry != NULL) strcpy(name, entry->d_name);
  closedir(folder);
  return entry != NULL;
}

static int error_of(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 ? 0 : errno;
}

/* Spells a name that is not on the disk as HFS+ would store it. Linux keeps as it is one that would grow too long. */
static int spell_new(char *name, int is_created) {
  char stored[NAME_SIZE];
  /* Before 10.4, looking for such a name merely finds nothing. */
  if (is_refused(name) && (is_created || release >= OSX_10_4)) return fail(EINVAL), 0;
  decompose_name(name, stored);
  if (strlen(stored) <= NAME_LIMIT) strcpy(name, stored);
  return 1;
}

static int follow_names(const char *path, char *result, purpose aim) {
  char *end = result;
  *end = 0;
  while (*path != 0) {
    size_t size = *path == '/' ? 1 : strcspn(path, "/");
    int is_last = path[size + strspn(path + size, "/")] == 0, is_plain = is_on_nfs(result);
    if (end + 3 * size + 256 >= result + PATH_SIZE) return fail(ENAMETOOLONG), 0;
    sprintf(end, "%.*s", (int)size, path);
    path += size;
    if (!is_plain &&
        ((is_last && aim == TO_RESPELL) || (error_of(result) == ENOENT && !find_equivalent(result, end)))) {
      if (!spell_new(end, is_last && aim >= TO_CREATE)) return 0;
    }
    end += strlen(end);
  }
  return 1;
}

/* 10.0's HFS+ takes whatever follows a file's name for the name of a fork, and has its own error for an unknown one. */
static int names_unknown_fork(const char *path) {
  char file[PATH_SIZE];
  return release < OSX_10_1 && error_of(path) == ENOTDIR && !is_on_nfs(path) && !strip_fork_suffix(strcpy(file, path));
}

/* Before 10.2 a last slash is followed by an empty name, which can be found but not made or removed. So is the root. */
static int check_last_slash(const char *path, purpose aim) {
  size_t length = strlen(path);
  if (aim == TO_FIND || length == 0 || path[length - 1] != '/') return 1;
  if (release >= OSX_10_2 && strspn(path, "/") < length) return 1;
  return fail(error_of(path) != 0 ? errno : EISDIR), 0;
}

int resolve_path(long address, char *result, purpose aim) {
  const char *etc = getenv("TSC2C_SIM_ETC"), *path = (const char *)address;
  if (path == NULL) return fail(EFAULT), 0;
  if (strlen(path) >= DARWIN_PATH_LIMIT) return fail(ENAMETOOLONG), 0;
  if (release < OSX_10_1 && (strcmp(path, "/dev/random") == 0 || strcmp(path, "/dev/urandom") == 0)) {
    return fail(ENOENT), 0;
  }
  if (etc != NULL && strncmp(path, "/etc/", 5) == 0) return snprintf(result, PATH_SIZE, "%s%s", etc, path + 4), 1;
  if (aim != TO_RESPELL && error_of(path) == 0) return check_last_slash(strcpy(result, path), aim);
  if (!follow_names(path, result, aim)) return 0;
  return names_unknown_fork(result) ? (fail(EISDIR), 0) : check_last_slash(result, aim);
}

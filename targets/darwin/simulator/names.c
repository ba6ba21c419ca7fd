#include "names.h"

#include <ctype.h>
#include <dirent.h>
#include <sys/stat.h>

#define DARWIN_PATH_LIMIT 1024
#define NAME_SIZE (9 * DARWIN_PATH_LIMIT)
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

/* The size of the two- or three-byte character at `text`, or 0. */
static int read_code(const unsigned char *text, unsigned *code) {
  if (text[0] < 0xc2 || text[0] >= 0xf0 || (text[1] & 0xc0) != 0x80) return 0;
  *code = (text[0] & 0x1fu) << 6 | (text[1] & 0x3fu);
  if (text[0] < 0xe0) return 2;
  *code = *code << 6 | (text[2] & 0x3fu);
  return (text[2] & 0xc0) == 0x80 && *code >= 0x800 ? 3 : 0;
}

static void map_name(const char *name, char *out, const unicode_mapping *table, size_t count) {
  while (*name != 0) {
    unsigned code, i;
    int size = read_code((const unsigned char *)name, &code);
    const unicode_mapping *found = size > 0 ? bsearch(&code, table, count, sizeof *table, compare_code) : NULL;
    if (size == 0) {
      *out++ = table == lower_cases ? (char)tolower((unsigned char)*name) : *name;
    } else if (found != NULL) {
      for (i = 0; i < 4 && found->replacement[i] != 0; i++) out = put_code(out, found->replacement[i]);
    } else if ((i = code - HANGUL_FIRST) < HANGUL_COUNT) {
      out = put_code(put_code(out, 0x1100 + i / 588), 0x1161 + i % 588 / 28);
      if (i % 28 != 0) out = put_code(out, 0x11a7 + i % 28);
    } else {
      out = put_code(out, code);
    }
    name += size > 0 ? size : 1;
  }
  *out = 0;
}

void decompose_name(const char *name, char *result) {
  map_name(name, result, decompositions, decomposition_count);
}

static void fold_name(const char *name, char *result) {
  char decomposed[NAME_SIZE];
  decompose_name(name, decomposed);
  map_name(decomposed, result, lower_cases, lower_case_count);
}

/* Replaces `name`, the last part of `path`, by the entry that HFS+ would take it for. */
static int find_equivalent(char *path, char *name) {
  char wanted[NAME_SIZE], candidate[NAME_SIZE], first = *name;
  struct dirent *entry;
  DIR *folder;
  fold_name(name, wanted);
  *name = 0;
  folder = opendir(*path != 0 ? path : ".");
  *name = first;
  if (folder == NULL) return 0;
  while ((entry = readdir(folder)) != NULL) {
    fold_name(entry->d_name, candidate);
    if (strcmp(candidate, wanted) == 0) break;
  }
  if (entry != NULL) strcpy(name, entry->d_name);
  closedir(folder);
  return entry != NULL;
}

static int exists(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 || errno != ENOENT;
}

static int resolve(const char *path, char *result, int last_as_spelt) {
  const char *etc = getenv("TSC2C_SIM_ETC");
  char name[DARWIN_PATH_LIMIT], *end = result;
  if (path == NULL) return fail(EFAULT), 0;
  if (strlen(path) >= DARWIN_PATH_LIMIT) return fail(ENAMETOOLONG), 0;
  if (release < OSX_10_1 && (strcmp(path, "/dev/random") == 0 || strcmp(path, "/dev/urandom") == 0)) {
    return fail(ENOENT), 0;
  }
  if (etc != NULL && strncmp(path, "/etc/", 5) == 0) return snprintf(result, PATH_SIZE, "%s%s", etc, path + 4), 1;
  if (!last_as_spelt && exists(path)) return strcpy(result, path), 1;
  while (*path != 0) {
    size_t size = *path == '/' ? 1 : strcspn(path, "/");
    if (end + 3 * size + 256 >= result + PATH_SIZE) return fail(ENAMETOOLONG), 0;
    sprintf(name, "%.*s", (int)size, path);
    strcpy(end, name);
    path += size;
    if ((last_as_spelt && *path == 0) || (!exists(result) && !find_equivalent(result, end))) decompose_name(name, end);
    end += strlen(end);
  }
  *end = 0;
  return 1;
}

int resolve_path(long path, char *result) {
  return resolve((const char *)path, result, 0);
}

int resolve_as_spelt(long path, char *result) {
  return resolve((const char *)path, result, 1);
}

/* The shell of 10.0 is a zsh that takes its arguments to be in its internal form already. In that form the bytes 0x84
 * to 0x9B stand for pieces of syntax, and 0x83 escapes the byte after it. Linux's shell stands in for it, and is given
 * what zsh would have understood. */
#include "shell.h"
#include "simulator.h"

#include <sys/stat.h>

#define ESCAPE 0x83
#define FIRST_TOKEN 0x84
#define LAST_TOKEN 0x9b
#define FIRST_LINE_SIZE 32

/* The last four tokens mark quoting, and stand for nothing. */
static const char token_texts[] = "#$^*()$=|{}[]`<>?~`,";

/* The parser skips tokens, so they vanish from a command, and become text in any other argument. */
static char *misread(const char *word, int is_command) {
  const unsigned char *in = (const unsigned char *)word;
  char *result = calloc(strlen(word) + 1, 1), *out = result;
  if (result == NULL) violation("out of memory");
  for (; *in != 0; in++) {
    if (*in == ESCAPE) {
      if (in[1] != 0) *out++ = (char)(*++in ^ 32);
    } else if (*in < FIRST_TOKEN || *in > LAST_TOKEN) {
      *out++ = (char)*in;
    } else if (!is_command && (size_t)(*in - FIRST_TOKEN) < strlen(token_texts)) {
      *out++ = token_texts[*in - FIRST_TOKEN];
    }
  }
  return result;
}

static int is_shell(const char *path) {
  static const char *const shells[] = {"/bin/sh", "/bin/zsh"};
  struct stat file, shell;
  size_t i;
  for (i = 0; i < COUNT(shells) && stat(path, &file) == 0; i++) {
    if (stat(shells[i], &shell) == 0 && shell.st_dev == file.st_dev && shell.st_ino == file.st_ino) return 1;
  }
  return 0;
}

/* Fills `words` with the interpreter that a script names, and its option if it has one. Returns their number. */
static size_t read_interpreter(const char *path, char *line, char **words) {
  int fd = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_NONBLOCK) : -1;
  ssize_t size = fd < 0 ? 0 : read(fd, line, FIRST_LINE_SIZE);
  if (fd >= 0) close(fd);
  if (size < 2 || strncmp(line, "#!", 2) != 0 || strtok(line, "\n") == NULL) return 0;
  if ((words[0] = strtok(line + 2, " \t")) == NULL) return 0;
  return (words[1] = strtok(NULL, " \t")) == NULL ? 1 : 2;
}

static void misread_all(char **words) {
  int awaits_command = 0, is_among_options = 1;
  for (words++; *words != NULL; words++) {
    is_among_options &= **words == '-' || **words == '+';
    if (is_among_options) {
      awaits_command |= strchr(*words, 'c') != NULL;
    } else {
      *words = misread(*words, awaits_command);
      awaits_command = 0;
    }
  }
}

int execute_native(const char *path, char **arguments, char **environment) {
  char line[FIRST_LINE_SIZE + 1] = "", **words;
  size_t count = 0, start;
  if (release >= OSX_10_1 || arguments[0] == NULL) return execve(path, arguments, environment);
  while (arguments[count] != NULL) count++;
  if ((words = calloc(count + 3, sizeof *words)) == NULL) return -1;
  start = read_interpreter(path, line, words);
  if (!is_shell(start > 0 ? words[0] : path)) return execve(path, arguments, environment);
  memcpy(words + start, arguments, count * sizeof *words);
  if (start > 0) words[start] = (char *)path;
  misread_all(words);
  return execve(start > 0 ? words[0] : path, words, environment);
}

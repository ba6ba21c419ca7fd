/* On 10.0, sh and zsh are one program, which forgets to convert its arguments to the form that it keeps text in. In
 * that form the bytes 0x83 to 0x9C are syntax, and they are common in UTF-8: the last byte of an en dash is a ">".
 *
 * It does convert the environment, so `sh -c COMMAND` gets its words that way, which suits any Bourne shell. A script's
 * name and arguments have no such way in. They are converted here, once the shell has shown that it needs that. */
#include "system/posix.h"
#include "system/old-shell.h"

#if defined(__APPLE__) && defined(__ppc__)

#include <sys/stat.h>
#include <sys/wait.h>

/* In the shell's own form, a byte of that range is ESCAPE and then the byte with one bit flipped. */
#define ESCAPE 0x83
#define LAST_SPECIAL 0x9c
#define FLIPPED_BIT 0x20
#define VARIABLE "TSC2C_COMMAND"
/* As much of a script as the kernel reads to find its interpreter. */
#define FIRST_LINE_SIZE 32

static int is_special(char byte) {
  return (unsigned char)byte >= ESCAPE && (unsigned char)byte <= LAST_SPECIAL;
}

static int has_special(const char *word) {
  while (*word != 0 && !is_special(*word)) word++;
  return *word != 0;
}

static size_t count_of(char **words) {
  size_t count = 0;
  while (words[count] != NULL) count++;
  return count;
}

static int is_shell(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash != NULL ? slash + 1 : path;
  struct stat file, shell;
  if (strcmp(name, "sh") == 0 || strcmp(name, "zsh") == 0) return 1;
  return stat(path, &file) == 0 && stat("/bin/sh", &shell) == 0 && file.st_dev == shell.st_dev &&
         file.st_ino == shell.st_ino;
}

static char *append(char *end, const char *text) {
  return strcpy(end, text) + strlen(text);
}

/* The variable whose value, when evaluated, removes the variable, sets the parameters and runs the command. */
static char *command_variable(const char *command, char **parameters) {
  static const char start[] = VARIABLE "=unset " VARIABLE "; set --";
  size_t i, size = sizeof start + 2 + strlen(command);
  char *variable, *end;
  const char *at;
  for (i = 0; parameters[i] != NULL; i++) size += 3 + 4 * strlen(parameters[i]);
  if ((variable = (char *)malloc(size)) == NULL) return NULL;
  end = append(variable, start);
  for (i = 0; parameters[i] != NULL; i++) {
    end = append(end, " '");
    for (at = parameters[i]; *at != 0; at++) {
      if (*at == '\'') end = append(end, "'\\'");
      *end++ = *at;
    }
    *end++ = '\'';
  }
  append(append(end, "; "), command);
  return variable;
}

/* Whether the arguments are `sh -c COMMAND [NAME [PARAMETER...]]`, with a name that can stay an argument. */
static int is_plain_command(char **arguments) {
  if (count_of(arguments) < 3 || strcmp(arguments[1], "-c") != 0) return 0;
  return arguments[2][0] != '-' && arguments[2][0] != '+' && (arguments[3] == NULL || !has_special(arguments[3]));
}

static int execute_command(char *shell, char **arguments, char **environment) {
  char **variables = (char **)calloc(count_of(environment) + 2, sizeof *variables), **next = variables;
  if (variables == NULL) return -1;
  if ((*next++ = command_variable(arguments[2], arguments + (arguments[3] != NULL ? 4 : 3))) == NULL) return -1;
  for (; *environment != NULL; environment++) {
    if (strncmp(*environment, VARIABLE "=", sizeof VARIABLE) != 0) *next++ = *environment;
  }
  arguments[2] = "eval \"$" VARIABLE "\"";
  if (arguments[3] != NULL) arguments[4] = NULL;
  return execve(shell, arguments, variables);
}

/* The owner may have put in another shell, which counts two bytes where the old one sees one. Negative on failure. */
static int expects_own_form(char *shell) {
  static char *question[] = {"sh", "-c", "exit ${#1}", "sh", "\203\263", NULL};
  int status, child = fork();
  if (child == 0) _exit(execve(shell, question, question + TS_COUNT(question) - 1));
  if (child < 0) return -1;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return -1;
  }
  errno = EINTR;
  return WIFEXITED(status) ? WEXITSTATUS(status) == 1 : -1;
}

static char *in_own_form(const char *word) {
  char *result = (char *)calloc(2 * strlen(word) + 1, 1), *end = result;
  for (; result != NULL && *word != 0; word++) {
    if (is_special(*word)) *end++ = (char)ESCAPE;
    *end++ = is_special(*word) ? (char)(*word ^ FLIPPED_BIT) : *word;
  }
  return result;
}

static int execute_converted(char *shell, char **arguments, char **environment) {
  char **word;
  int is_old = expects_own_form(shell);
  if (is_old < 0) return -1;
  for (word = arguments; is_old && *word != NULL; word++) {
    if ((*word = in_own_form(*word)) == NULL) return -1;
  }
  return execve(shell, arguments, environment);
}

/* Fills `words` with the interpreter of a script that may be run, and its option if any. Returns their number. */
static size_t read_interpreter(const char *path, char **words) {
  static char line[FIRST_LINE_SIZE + 1];
  char *at = line + 2, *end;
  size_t count = 0;
  int fd = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_NONBLOCK) : -1;
  if (fd < 0) return 0;
  while (read(fd, line, FIRST_LINE_SIZE) < 0 && errno == EINTR) continue;
  close(fd);
  if (strncmp(line, "#!", 2) != 0 || (end = strchr(line, '\n')) == NULL) return 0;
  for (*end = 0; count < 2 && *(at += strspn(at, " \t")) != 0;) {
    words[count++] = at;
    at += strcspn(at, " \t");
    if (at < end) *at++ = 0;
  }
  return count;
}

/* The kernel would hand the script's path to the shell as it is, so this does the kernel's part. */
static int execute_script(char *path, char **arguments, char **environment) {
  size_t start, count = count_of(arguments);
  char **words = (char **)calloc(count + 3, sizeof *words);
  if (words == NULL) return -1;
  start = read_interpreter(path, words);
  if (start == 0 || !is_shell(words[0])) return execve(path, arguments, environment);
  memcpy(words + start, arguments, count * sizeof *words);
  words[start] = path;
  return execute_converted(words[0], words, environment);
}

int ts_execute(char *path, char **arguments, char **environment) {
  char **word = arguments;
  while (*word != NULL && !has_special(*word)) word++;
  if ((*word == NULL && !has_special(path)) || ts_darwin_release() >= TS_OSX_10_1) {
    return execve(path, arguments, environment);
  }
  if (!is_shell(path)) return execute_script(path, arguments, environment);
  return (is_plain_command(arguments) ? execute_command : execute_converted)(path, arguments, environment);
}

#endif

#include "colors.h"

#include <unistd.h>

extern char **environ;

/* The first rule that a variable matches decides: '+' for colours and '-' for none. In a rule, '*' stands for any text
 * and '?' for any character. The rules from ' ' on apply to a terminal only. One that starts with '&' applies where CI
 * is set, which otherwise turns colours off. */
static const char rules[] = "+FORCE_COLOR=\n+FORCE_COLOR=1\n+FORCE_COLOR=2\n+FORCE_COLOR=3\n+FORCE_COLOR=true\n"
                            "-FORCE_COLOR=*\n \n-NO_COLOR=*\n-NODE_DISABLE_COLORS=*\n-TERM=dumb\n+TMUX=?*\n"
                            "&APPVEYOR=*\n&BUILDKITE=*\n&CIRCLECI=*\n&DRONE=*\n&GITHUB_ACTIONS=*\n&GITLAB_CI=*\n"
                            "&TRAVIS=*\n&CI_NAME=codeship\n-CI=?*\n+TEAMCITY_VERSION=*\n+TERM_PROGRAM=iTerm.app\n"
                            "+TERM_PROGRAM=HyperTerm\n+TERM_PROGRAM=MacTerm\n+TERM_PROGRAM=Apple_Terminal\n"
                            "+COLORTERM=?*\n";
static const char colored_terminals[] =
    "*ansi*\n*color*\n*linux*\nrxvt*\nscreen*\nxterm*\nvt100*\ncon*x?*\neterm\ncons25\n"
    "console\ncygwin\ndtterm\ngnome\nhurd\njfbterm\nkonsole\nkterm\nmlterm\nmosh\n"
    "putty\nst\nterminator\n";

static int is_end(const char *text) {
  return *text == 0 || *text == '\n';
}

static const char *next_line(const char *text) {
  while (*text++ != '\n') continue;
  return text;
}

static int matches(const char *text, const char *pattern) {
  for (; !is_end(pattern); text++, pattern++) {
    if (*pattern == '*') {
      while (!matches(text, pattern + 1))
        if (is_end(text++)) return 0;
      return 1;
    }
    if (is_end(text) || (*pattern != '?' && *pattern != *text)) return 0;
  }
  return is_end(text);
}

/* The variable that matches a pattern, or NULL. Without `variables`, it looks in the process's own. */
static const char *find(const char *variables, const char *pattern) {
  char **own;
  for (own = environ; variables == NULL && *own != NULL; own++)
    if (matches(*own, pattern)) return *own;
  for (; variables != NULL && *variables != 0; variables = next_line(variables))
    if (matches(variables, pattern)) return variables;
  return NULL;
}

int ts_writes_to_terminal(ts_i32 fd) {
  static char answers[3];
  if (answers[fd] == 0) answers[fd] = isatty(fd) == 1 ? 'y' : 'n';
  return answers[fd] == 'y';
}

int ts_has_colors(ts_i32 fd, const char *variables) {
  const char *rule, *terminal = find(variables, "TERM=*");
  for (rule = rules; *rule != 0; rule = next_line(rule)) {
    if (*rule == ' ' && fd != 0 && !ts_writes_to_terminal(fd)) return 0;
    if (*rule != ' ' && find(variables, rule + 1) && (*rule != '&' || find(variables, "CI=?*"))) return *rule != '-';
  }
  for (rule = colored_terminals; terminal != NULL && *rule != 0; rule = next_line(rule))
    if (matches(terminal + sizeof "TERM", rule)) return 1;
  return 0;
}

int ts_has_first_colors(ts_i32 fd) {
  static char answers[3];
  if (answers[fd] == 0) answers[fd] = ts_has_colors(fd, NULL) ? 'y' : 'n';
  return answers[fd] == 'y';
}

#ifndef SIMULATOR_SHELL_H
#define SIMULATOR_SHELL_H

/* Like execve, for a file that Linux runs. On 10.0 a shell gets its arguments as the real one would misread them. */
int execute_native(const char *path, char **arguments, char **environment);

#endif

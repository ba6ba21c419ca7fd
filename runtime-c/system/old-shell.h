/* Gets arguments past the shell of Mac OS X 10.0, which only PowerPC Macs ran. */
#ifndef TS_SYSTEM_OLD_SHELL_H
#define TS_SYSTEM_OLD_SHELL_H

#if defined(__APPLE__) && defined(__ppc__)
/* Like execve. For a child that exits if this fails, since it frees nothing. */
int ts_execute(char *path, char **arguments, char **environment);
#else
#define ts_execute execve
#endif

#endif

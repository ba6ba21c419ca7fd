/* File names as HFS+ treats them: stored decomposed, and found without regard to case. On NFS they are plain bytes. */
#ifndef SIMULATOR_NAMES_H
#define SIMULATOR_NAMES_H

#include "simulator.h"

#define PATH_SIZE 4096

typedef struct {
  unsigned short code, replacement[4];
} unicode_mapping;

/* Generated, and sorted by code. */
extern const unicode_mapping decompositions[], lower_cases[];
extern const size_t decomposition_count, lower_case_count;

/* The name that HFS+ lists for a Linux entry. Writes at most three times as many bytes. */
void listed_name(const char *name, uint64_t inode, char *result);

/* What a call means to do with a path's last name. TO_RESPELL takes it as it is spelt, for a change of case. */
typedef enum { TO_FIND, TO_REMOVE, TO_CREATE, TO_RESPELL } purpose;

/* Fills PATH_SIZE bytes with the Linux path that a program's path means. Returns 0 with errno set on failure. */
int resolve_path(long path, char *result, purpose aim);

/* If a resolved path names a resource fork, cuts it down to the file's path and returns 1. */
int strip_fork_suffix(char *path);

/* A fork is a temporary file, copied back to an extended attribute whenever the descriptor changes it. */
int open_fork(const char *path, int flags);
long save_fork(int fd, long result);
void forget_fork(int fd);

#endif

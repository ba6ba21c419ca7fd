/* What sets a Mac's volumes apart from Linux's, besides their names. Paths here are resolved ones. */
#ifndef SIMULATOR_VOLUMES_H
#define SIMULATOR_VOLUMES_H

#include "simulator.h"

#include <sys/stat.h>

/* All is HFS+, except what lies in the folder that TSC2C_SIM_NFS names. The path need not exist. */
int is_on_nfs(const char *path);
int is_open_on_nfs(int fd);

/* Returns a path that leads to an open file, until the next call. */
const char *path_of_descriptor(int fd);

/* The link count that HFS+ keeps for a file, which exchangedata can part from its number of names. */
long link_count(const char *path, const struct stat *status);
void set_link_count(int fd, const struct stat *status, long count);

/* Call before a name is removed. If HFS+ takes it for the file's last, the other names lose their contents. */
void release_link(const char *path);

/* The number of names in a folder, with "." and "..". */
long count_entries(const char *path);
void forget_listing(int fd);

#endif

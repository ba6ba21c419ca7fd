#ifndef _STRING_H_
#define _STRING_H_

#include <stddef.h>

void *memchr(const void *bytes, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *bytes, int byte, size_t size);

char *strcat(char *to, const char *from);
char *strchr(const char *text, int character);
int strcmp(const char *left, const char *right);
char *strcpy(char *to, const char *from);
size_t strcspn(const char *text, const char *stops);
char *strdup(const char *text);
char *strerror(int number);
size_t strlen(const char *text);
int strncmp(const char *left, const char *right, size_t limit);
char *strncpy(char *to, const char *from, size_t size);
char *strrchr(const char *text, int character);
size_t strspn(const char *text, const char *accepted);
char *strstr(const char *text, const char *part);

#endif

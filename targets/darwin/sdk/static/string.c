#include <stdlib.h>
#include <string.h>

size_t strlen(const char *text) {
  const char *end = text;
  while (*end != 0) end++;
  return (size_t)(end - text);
}

int strncmp(const char *left, const char *right, size_t limit) {
  for (; limit > 0; limit--, left++, right++) {
    if (*left != *right || *left == 0) return (unsigned char)*left - (unsigned char)*right;
  }
  return 0;
}

int strcmp(const char *left, const char *right) {
  return strncmp(left, right, (size_t)-1);
}

char *strchr(const char *text, int character) {
  for (; *text != (char)character; text++) {
    if (*text == 0) return NULL;
  }
  return (char *)text;
}

char *strrchr(const char *text, int character) {
  const char *last = NULL;
  do {
    if (*text == (char)character) last = text;
  } while (*text++ != 0);
  return (char *)last;
}

char *strstr(const char *text, const char *part) {
  size_t length = strlen(part);
  for (; strncmp(text, part, length) != 0; text++) {
    if (*text == 0) return NULL;
  }
  return (char *)text;
}

size_t strspn(const char *text, const char *accepted) {
  size_t length = 0;
  while (text[length] != 0 && strchr(accepted, text[length]) != NULL) length++;
  return length;
}

size_t strcspn(const char *text, const char *stops) {
  size_t length = 0;
  while (strchr(stops, text[length]) == NULL) length++;
  return length;
}

char *strcpy(char *to, const char *from) {
  return memcpy(to, from, strlen(from) + 1);
}

char *strncpy(char *to, const char *from, size_t size) {
  size_t i;
  for (i = 0; i < size; i++) to[i] = *from != 0 ? *from++ : 0;
  return to;
}

char *strcat(char *to, const char *from) {
  strcpy(to + strlen(to), from);
  return to;
}

char *strdup(const char *text) {
  char *copy = malloc(strlen(text) + 1);
  return copy != NULL ? strcpy(copy, text) : NULL;
}

/* Gives the number only: the runtime has its own, Node's, descriptions. */
char *strerror(int number) {
  static char text[] = "error 000";
  text[6] = (char)('0' + number / 100 % 10);
  text[7] = (char)('0' + number / 10 % 10);
  text[8] = (char)('0' + number % 10);
  return text;
}

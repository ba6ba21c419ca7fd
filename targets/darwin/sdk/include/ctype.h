#ifndef _CTYPE_H_
#define _CTYPE_H_

/* The C locale only. */
#define __CLASS(name, test)                                                                                            \
  static __inline__ int name(int c) {                                                                                  \
    return test;                                                                                                       \
  }

__CLASS(isdigit, c >= '0' && c <= '9')
__CLASS(islower, c >= 'a' && c <= 'z')
__CLASS(isupper, c >= 'A' && c <= 'Z')
__CLASS(isalpha, islower(c) || isupper(c))
__CLASS(isalnum, isalpha(c) || isdigit(c))
__CLASS(isxdigit, isdigit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f'))
__CLASS(isspace, c == ' ' || (c >= '\t' && c <= '\r'))
__CLASS(isprint, c >= ' ' && c <= '~')
__CLASS(isgraph, c > ' ' && c <= '~')
__CLASS(ispunct, isgraph(c) && !isalnum(c))
__CLASS(iscntrl, (c >= 0 && c < ' ') || c == 127)
__CLASS(tolower, isupper(c) ? c + 32 : c)
__CLASS(toupper, islower(c) ? c - 32 : c)

#endif

#ifndef _PTHREAD_H_
#define _PTHREAD_H_

/* Just enough for the runtime to look up a host name. */
#ifndef __aarch64__
#error "the static targets have no threads"
#endif

#include <signal.h>

typedef struct __thread_state *pthread_t;
typedef struct __thread_attributes pthread_attr_t;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument);
int pthread_detach(pthread_t thread);
int pthread_sigmask(int how, const sigset_t *set, sigset_t *old);

#endif

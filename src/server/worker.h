/* A thread that answers slow requests, one at a time and in order. Their connections are suspended
 * meanwhile, so they hold up no lookup, and only one at a time takes its memory. */
#ifndef MB_SERVER_WORKER_H
#define MB_SERVER_WORKER_H

#include <pthread.h>

#include "request.h"

typedef struct {
    pthread_t thread;
    int max_waiting;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    request *first;
    request *last;
    int waiting;
    bool is_closed;
} worker;

/* Gives 0, or an errno. */
int worker_start(worker *w, int max_waiting);

/* Suspends the connection, calls r->answer_later, and resumes it. False if the queue is closed, or
 * full of requests whose clients still wait. */
bool worker_add(worker *w, request *r);

/* Returns when every connection has been resumed. worker_add may still be called, and fails. */
void worker_close(worker *w);

#endif

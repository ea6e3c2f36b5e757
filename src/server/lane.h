/* A thread that answers slow requests, one at a time and in order. Their connections are suspended
 * meanwhile, so they hold up no lookup, and only one at a time takes its memory. */
#ifndef MB_SERVER_LANE_H
#define MB_SERVER_LANE_H

#include <pthread.h>

#include "request.h"

typedef struct {
    pthread_t thread;
    int most_waiting;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    request *first;
    request *last;
    int waiting;
    bool is_closed;
} lane;

/* Gives 0, or an errno. */
int lane_start(lane *l, int most_waiting);

/* Suspends the connection, calls r->answer_later, and resumes it. False if the lane is full or
 * closed. */
bool lane_add(lane *l, request *r);

/* Returns when every connection has been resumed. lane_add may still be called, and fails. */
void lane_close(lane *l);

#endif

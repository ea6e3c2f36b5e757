/* A worker's thread, and the queue of requests that wait for it. */
#include "worker.h"

#include "reply.h"
#include "signals.h"

/* Waits for a request. NULL means that the queue is closed and empty. */
static request *take(worker *w)
{
    pthread_mutex_lock(&w->lock);
    while (!w->first && !w->is_closed)
        pthread_cond_wait(&w->changed, &w->lock);
    request *const r = w->first;
    if (r) {
        w->first = r->next;
        w->waiting--;
    }
    pthread_mutex_unlock(&w->lock);
    return r;
}

static void *work(void *context)
{
    for (request *r = take(context); r; r = take(context)) {
        if (signals_say_stop())
            reply_failure(r, MINEBASE_CANCELLED);
        else
            request_answer(r, r->answer_later);
        MHD_resume_connection(r->connection);
    }
    return NULL;
}

/* With the lock held. */
static void drop_abandoned(worker *w)
{
    for (request **link = &w->first; *link;) {
        request *const r = *link;
        if (request_is_abandoned(r)) {
            *link = r->next;
            w->waiting--;
            reply_failure(r, MINEBASE_CANCELLED);
            MHD_resume_connection(r->connection);
        } else {
            w->last = r;
            link = &r->next;
        }
    }
}

int worker_start(worker *w, int max_waiting)
{
    *w = (worker){.max_waiting = max_waiting,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .changed = PTHREAD_COND_INITIALIZER};
    return pthread_create(&w->thread, NULL, work, w);
}

bool worker_add(worker *w, request *r)
{
    pthread_mutex_lock(&w->lock);
    if (w->waiting == w->max_waiting)
        drop_abandoned(w);
    const bool has_room = !w->is_closed && w->waiting < w->max_waiting;
    if (has_room) {
        MHD_suspend_connection(r->connection);
        if (w->first)
            w->last->next = r;
        else
            w->first = r;
        w->last = r;
        w->waiting++;
        pthread_cond_signal(&w->changed);
    }
    pthread_mutex_unlock(&w->lock);
    return has_room;
}

void worker_close(worker *w)
{
    pthread_mutex_lock(&w->lock);
    w->is_closed = true;
    pthread_cond_signal(&w->changed);
    pthread_mutex_unlock(&w->lock);
    pthread_join(w->thread, NULL);
}

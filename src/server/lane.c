/* A lane's thread, and the list of requests that wait for it. */
#include "lane.h"

/* Waits for one. NULL means that the lane is closed and empty. */
static request *take(lane *l)
{
    pthread_mutex_lock(&l->lock);
    while (!l->first && !l->is_closed)
        pthread_cond_wait(&l->changed, &l->lock);
    request *const r = l->first;
    if (r) {
        l->first = r->next;
        l->waiting--;
    }
    pthread_mutex_unlock(&l->lock);
    return r;
}

static void *work(void *context)
{
    for (request *r = take(context); r; r = take(context)) {
        if (r->service->is_stopping)
            reply_error(r, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
        else
            r->answer_later(r);
        MHD_resume_connection(r->connection);
    }
    return NULL;
}

int lane_start(lane *l, int most_waiting)
{
    *l = (lane){.most_waiting = most_waiting,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER};
    return pthread_create(&l->thread, NULL, work, l);
}

bool lane_add(lane *l, request *r)
{
    pthread_mutex_lock(&l->lock);
    const bool has_room = !l->is_closed && l->waiting < l->most_waiting;
    if (has_room) {
        MHD_suspend_connection(r->connection);
        if (l->first)
            l->last->next = r;
        else
            l->first = r;
        l->last = r;
        l->waiting++;
        pthread_cond_signal(&l->changed);
    }
    pthread_mutex_unlock(&l->lock);
    return has_room;
}

void lane_close(lane *l)
{
    pthread_mutex_lock(&l->lock);
    l->is_closed = true;
    pthread_cond_signal(&l->changed);
    pthread_mutex_unlock(&l->lock);
    pthread_join(l->thread, NULL);
}

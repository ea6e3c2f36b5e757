/* The pipeline: a ring of slots under one lock. The caller consumes whenever the next result is
 * ready and produces otherwise, so N threads keep N processors busy and one thread starts none. */
#include "os/pipeline.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BUFFERED_BYTES = 1 << 20, /* of results per thread, while the consumer stalls */
    MAX_SLOTS_PER_THREAD = 64,
};

typedef struct {
    bool ready;
    minebase_status status;
    mb_buffer result;
    mb_error error;
} slot;

typedef struct {
    const mb_pipeline *pipeline;
    slot *slots;
    uint64_t slot_count;

    pthread_mutex_t lock; /* guards what follows, and each slot's `ready` */
    pthread_cond_t slot_freed;
    pthread_cond_t next_ready;
    uint64_t claimed;
    uint64_t consumed;
    bool stopped;
} ring;

/* Produces the next unit, if there is one and a slot is free. Releases the lock meanwhile. */
static bool produce_one(ring *r, void *scratch)
{
    if (r->claimed == r->pipeline->units || r->claimed - r->consumed == r->slot_count)
        return false;
    const uint64_t unit = r->claimed++;
    slot *const s = &r->slots[unit % r->slot_count];
    pthread_mutex_unlock(&r->lock);

    s->result.size = 0;
    s->status = r->pipeline->produce(r->pipeline->producer, scratch, unit, &s->result, &s->error);
    if (s->status == MINEBASE_OK && s->result.failed)
        s->status = MB_FAIL_MEMORY(&s->error);

    pthread_mutex_lock(&r->lock);
    s->ready = true;
    if (unit == r->consumed)
        pthread_cond_signal(&r->next_ready);
    return true;
}

/* Consumes the next unit, which is ready in this slot. Releases the lock meanwhile. */
static minebase_status consume_one(ring *r, slot *s, mb_error *error)
{
    if (s->status != MINEBASE_OK) {
        *error = s->error;
        return s->status;
    }
    pthread_mutex_unlock(&r->lock);
    const minebase_status status =
        r->pipeline->consume(r->pipeline->consumer, r->consumed, &s->result, error);
    pthread_mutex_lock(&r->lock);
    s->ready = false;
    r->consumed++;
    pthread_cond_signal(&r->slot_freed);
    return status;
}

static void free_scratch(const mb_pipeline *pipeline, void *scratch)
{
    if (scratch && pipeline->free_scratch)
        pipeline->free_scratch(scratch);
    free(scratch);
}

/* A helper that cannot allocate its scratch leaves the work to the others. */
static void *run_helper(void *argument)
{
    ring *const r = argument;
    void *const scratch = calloc(1, MB_MAX(r->pipeline->scratch_size, 1));
    pthread_mutex_lock(&r->lock);
    while (scratch && !r->stopped)
        if (!produce_one(r, scratch))
            pthread_cond_wait(&r->slot_freed, &r->lock);
    pthread_mutex_unlock(&r->lock);
    free_scratch(r->pipeline, scratch);
    return NULL;
}

static minebase_status run_caller(ring *r, mb_error *error)
{
    void *const scratch = calloc(1, MB_MAX(r->pipeline->scratch_size, 1));
    minebase_status status = scratch ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    pthread_mutex_lock(&r->lock);
    while (status == MINEBASE_OK && r->consumed < r->pipeline->units) {
        slot *const next = &r->slots[r->consumed % r->slot_count];
        if (next->ready)
            status = consume_one(r, next, error);
        else if (!produce_one(r, scratch))
            pthread_cond_wait(&r->next_ready, &r->lock);
    }
    r->stopped = true;
    pthread_cond_broadcast(&r->slot_freed);
    pthread_mutex_unlock(&r->lock);
    free_scratch(r->pipeline, scratch);
    return status;
}

minebase_status mb_pipeline_run(const mb_pipeline *pipeline, mb_error *error)
{
    const size_t result_bytes = pipeline->bytes_per_result + sizeof(slot);
    const size_t slots_per_thread =
        MB_MIN(MB_MAX(BUFFERED_BYTES / result_bytes, 2), MAX_SLOTS_PER_THREAD);
    const size_t thread_bytes = MB_THREAD_BYTES + pipeline->scratch_size +
                                pipeline->bytes_per_thread + slots_per_thread * result_bytes;
    const uint64_t memory = pipeline->memory > 0 ? pipeline->memory : MB_PIPELINE_BYTES;
    size_t threads = (size_t)MB_MIN(pipeline->units, MB_MIN(memory / thread_bytes, MB_MAX_THREADS));
    if (threads > 1) {
        const int allowed = pipeline->threads > 0 ? pipeline->threads : mb_processors();
        threads = MB_MIN(threads, (size_t)allowed);
    }
    threads = MB_MAX(threads, 1);

    ring r = {
        .pipeline = pipeline,
        .slot_count = threads == 1 ? 1 : threads * slots_per_thread,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
        .next_ready = PTHREAD_COND_INITIALIZER,
    };
    r.slots = calloc((size_t)r.slot_count, sizeof *r.slots);
    if (!r.slots)
        return MB_FAIL_MEMORY(error);

    /* If the system refuses a thread, the work is done with those that it gave. */
    pthread_t helpers[MB_MAX_THREADS];
    size_t started = mb_threads_start(helpers, threads - 1, run_helper, &r);
    const minebase_status status = run_caller(&r, error);
    while (started > 0)
        pthread_join(helpers[--started], NULL);

    for (uint64_t i = 0; i < r.slot_count; i++)
        mb_buffer_free(&r.slots[i].result);
    free(r.slots);
    pthread_cond_destroy(&r.next_ready);
    pthread_cond_destroy(&r.slot_freed);
    pthread_mutex_destroy(&r.lock);
    return status;
}

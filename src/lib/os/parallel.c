/* Threads are started for each run, which costs some tens of microseconds. */
#include "os/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/compiler.h"

int mb_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)MB_MIN(MB_MAX(online, 1), MB_MAX_THREADS);
}

typedef struct {
    void (*task)(void *context, size_t number);
    void *context;
    size_t count;
    atomic_size_t next;
} task_queue;

static void *take_tasks(void *argument)
{
    task_queue *const queue = argument;
    for (size_t number = queue->next++; number < queue->count; number = queue->next++)
        queue->task(queue->context, number);
    return NULL;
}

void mb_parallel_run(void (*task)(void *context, size_t number), void *context, size_t count,
                     int threads)
{
    task_queue queue = {task, context, count, 0};
    const size_t wanted = MB_MIN(count, (size_t)MB_MIN(threads, MB_MAX_THREADS));
    pthread_t helpers[MB_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_tasks, &queue) == 0)
        started++;
    take_tasks(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

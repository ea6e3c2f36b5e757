/* The program's signal handlers. */
#include "cli/interrupt.h"

#include <stdatomic.h>
#include <unistd.h>

#include "io/temporary.h"

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static atomic_bool is_deferred;
static atomic_int pending;

static sigset_t interrupt_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < MB_COUNT(interrupts); i++)
        sigaddset(&set, interrupts[i]);
    return set;
}

/* The kernel drops a signal that has its default action if this is the first process of a
 * container. It then exits with the code that a shell gives for that signal. */
static void die_of(int number)
{
    temporary_remove_all();
    const sigset_t set = interrupt_set();
    signal(number, SIG_DFL);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    _exit(128 + number);
}

static void on_interrupt(int number)
{
    if (!is_deferred || number == SIGQUIT || atomic_exchange(&pending, number) != 0)
        die_of(number);
}

/* A signal that the parent chose to ignore stays ignored. */
void interrupt_handle(void)
{
    const struct sigaction ours = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < MB_COUNT(interrupts); i++) {
        struct sigaction before;
        if (sigaction(interrupts[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(interrupts[i], &ours, NULL);
    }
}

void interrupt_defer(void)
{
    is_deferred = true;
}

bool interrupt_is_pending(void)
{
    return pending != 0;
}

void interrupt_pass_on(void)
{
    if (pending != 0)
        die_of(pending);
}

void interrupt_block(void)
{
    sigset_t set = interrupt_set();
    sigdelset(&set, SIGQUIT);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

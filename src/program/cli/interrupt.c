/* The program's signal handlers, and its only mutable globals. */
#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "os/files.h"

static mb_path file_to_remove;
static atomic_int pending;

static void remove_and_die(int number)
{
    unlink(file_to_remove.text);
    raise(number);
}

static void note(int number)
{
    pending = number;
}

/* A handler runs once. A signal that the parent chose to ignore stays ignored. */
static void handle_with(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < MB_COUNT(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = handler;
            action.sa_flags = (int)(SA_RESETHAND | SA_RESTART);
            sigaction(numbers[i], &action, NULL);
        }
    }
}

void interrupt_removes(const char *path)
{
    snprintf(file_to_remove.text, sizeof file_to_remove.text, "%s", path);
    handle_with(remove_and_die);
}

void interrupt_defer(void)
{
    handle_with(note);
}

bool interrupt_is_pending(void)
{
    return pending != 0;
}

void interrupt_pass_on(void)
{
    if (pending != 0)
        raise(pending);
}

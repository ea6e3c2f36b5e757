/* SIGHUP asks for a reload, but it is also what a closing terminal sends. So it stops the server if
 * the terminal goes at about the same time. Under nohup, or once the server has outlived its
 * terminal, it only reloads. */
#include "signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "log.h"
#include "table.h"

enum { SAME_TIME_SECONDS = 2, SUMMARY_SECONDS = 10 };

static sigset_t awaited;
static bool ends_with_terminal;
static atomic_bool is_stopping;

static bool has_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK);
    if (terminal >= 0)
        close(terminal);
    return terminal >= 0;
}

void signals_block(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM};
    sigemptyset(&awaited);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaddset(&awaited, signals[i]);
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    const bool is_under_nohup = signal(SIGHUP, SIG_DFL) == SIG_IGN;
    ends_with_terminal = !is_under_nohup && has_terminal();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTTOU, SIG_IGN); /* a line of the log must not suspend a background job */
}

static const char *wait_for_stop(void)
{
    long second = 0;
    long last_hang_up = -SAME_TIME_SECONDS - 1;
    long last_with_terminal = 0;
    for (alarm(1);;) {
        int received = 0;
        sigwait(&awaited, &received);
        if (received == SIGINT || received == SIGTERM)
            return received == SIGINT ? "SIGINT" : "SIGTERM";
        if (received == SIGHUP) {
            last_hang_up = second;
        } else {
            alarm(1);
            second++;
            if (second % SUMMARY_SECONDS == 0)
                log_repeats();
        }

        const bool has_outlived_terminal = second - last_with_terminal > SAME_TIME_SECONDS;
        if (ends_with_terminal && !has_outlived_terminal) {
            if (has_terminal())
                last_with_terminal = second;
            else if (second - last_hang_up <= SAME_TIME_SECONDS)
                return "the terminal has closed";
        }
        if (received == SIGHUP)
            table_reload();
    }
}

const char *signals_wait(void)
{
    const char *const reason = wait_for_stop();
    is_stopping = true;
    return reason;
}

bool signals_say_stop(void)
{
    sigset_t pending; /* the main thread may be the one at work */
    sigpending(&pending);
    return is_stopping || sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

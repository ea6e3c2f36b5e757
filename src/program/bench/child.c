/* Starting a program, draining its pipes, and ending it. */
#include "bench/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/descriptor.h"
#include "io/temporary.h"
#include "os/clock.h"

enum { READ_END, WRITE_END };

/* macOS has no pipe2. */
static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

/* Returns 0 or an errno. Signals are blocked until the new process group is registered, so that an
 * interrupt cannot leave it running. */
static int spawn(child *c, const char *const *argv, const char *input, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    const sigset_t before = temporary_block_signals();
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int failure = ENOMEM;
    if (posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO) == 0)
        failure =
            posix_spawn(&c->pid, "/bin/sh", &actions, &attributes, (char *const *)argv, environ);
    if (failure == 0)
        temporary_set_process_group(c->pid);
    temporary_unblock_signals(&before);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

minebase_status child_start(child *c, const char *const *argv, const char *input, double seconds,
                            mb_error *error)
{
    int output[2] = {-1, -1};
    int errors[2] = {-1, -1};
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, no exit status would be kept */
    const bool has_pipes = open_pipe(output) && open_pipe(errors);
    *c = (child){
        .output = output[READ_END], .errors = errors[READ_END], .deadline = mb_now() + seconds};
    int failure = errno;
    if (has_pipes) {
        descriptor_widen_pipe(c->output); /* as minebase does for itself */
        failure = spawn(c, argv, input, output[WRITE_END], errors[WRITE_END]);
    }
    close(output[WRITE_END]);
    close(errors[WRITE_END]);
    if (failure == 0)
        return MINEBASE_OK;
    close(c->output);
    close(c->errors);
    errno = failure;
    mb_error_set_errno(error, "cannot start /bin/sh");
    return MINEBASE_IO_ERROR;
}

static void read_errors(child *c)
{
    char bytes[sizeof c->last_errors + (1 << 14)];
    memcpy(bytes, c->last_errors, c->last_errors_size);
    const ssize_t count =
        descriptor_read(c->errors, bytes + c->last_errors_size, sizeof bytes - c->last_errors_size);
    if (count <= 0) {
        close(c->errors);
        c->errors = -1;
        return;
    }
    const size_t size = c->last_errors_size + (size_t)count;
    c->last_errors_size = MB_MIN(size, sizeof c->last_errors);
    memcpy(c->last_errors, bytes + size - c->last_errors_size, c->last_errors_size);
}

/* Drains standard error, notes a timeout, and says whether `fd` can be read. `fd` may be -1. */
static bool poll_pipes(child *c, int fd, int milliseconds)
{
    struct pollfd pipes[] = {{.fd = fd, .events = POLLIN}, {.fd = c->errors, .events = POLLIN}};
    poll(pipes, MB_COUNT(pipes), milliseconds);
    if (pipes[1].revents != 0)
        read_errors(c);
    c->timed_out = mb_now() > c->deadline;
    return pipes[0].revents != 0;
}

bool child_await_output(child *c)
{
    enum { CHECK_DEADLINE_MS = 100 };
    while (!c->timed_out && !poll_pipes(c, c->output, CHECK_DEADLINE_MS))
        continue;
    return !c->timed_out;
}

/* It leaves the process unreaped, so that its group ID cannot be reused before the kill. */
static bool has_exited(const child *c)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)c->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void child_finish(child *c)
{
    static const struct timespec moment = {.tv_nsec = 10 * 1000};
    char dropped[1 << 17];
    while (child_await_output(c) && descriptor_read(c->output, dropped, sizeof dropped) > 0)
        continue;
    while (!c->timed_out && !has_exited(c)) {
        poll_pipes(c, -1, 0);
        nanosleep(&moment, NULL);
    }
    kill(-c->pid, SIGKILL);
    temporary_set_process_group(0);
    waitpid(c->pid, &c->status, 0);

    /* The end of its standard error may still be in the pipe. */
    struct pollfd errors = {.fd = c->errors, .events = POLLIN};
    while (c->errors >= 0 && mb_now() < c->deadline && poll(&errors, 1, 0) > 0)
        read_errors(c);
    close(c->output);
    close(c->errors);
}

/* Keeps a fork from happening while another thread is inside SQLite, whose locks the child would
 * never get. It is in C so that no signal handler can run between a counter's increment and its
 * decrement. Only calls that release the GIL need it; the others cannot overlap a fork. */
#include "python/native/native.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* The SQLite calls and the forks in progress. A signal handler may start one during the other on
 * the same thread, so a thread never waits for its own. If a handler forks within `generate` or
 * `verify`, its child must therefore neither use a table nor return from the handler. */
static atomic_int calls;
static atomic_int forks;
static _Thread_local int own_calls;
static _Thread_local int own_forks;

/* What a signal handler raised while a fork waited. Python ignores exceptions in the hooks around a
 * fork, so this is held until the code that forked runs again. */
static _Thread_local struct {
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyFrameObject *frame;
} held;

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000 * 1000}, NULL);
}

PyThreadState *sqlite_enter(void)
{
    PyThreadState *const thread = PyEval_SaveThread();
    calls++;
    while (forks > 0 && own_forks == 0 && own_calls == 0) {
        calls--;
        pause_briefly();
        calls++;
    }
    own_calls++;
    return thread;
}

void sqlite_leave(PyThreadState *thread)
{
    own_calls--;
    calls--;
    PyEval_RestoreThread(thread);
}

static int raise_held(void *unused)
{
    if (PyEval_GetFrame() != held.frame)
        return Py_AddPendingCall(raise_held, unused);
    PyErr_Restore(held.type, held.value, held.traceback);
    held.type = NULL;
    return -1;
}

static PyObject *before_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    forks++;
    own_forks++;
    while (calls > own_calls && !held.type) {
        PyThreadState *const thread = PyEval_SaveThread();
        pause_briefly();
        PyEval_RestoreThread(thread);
        if (PyErr_CheckSignals() < 0) {
            PyErr_Fetch(&held.type, &held.value, &held.traceback);
            held.frame = PyEval_GetFrame();
            Py_AddPendingCall(raise_held, NULL);
        }
    }
    return Py_NewRef(Py_None);
}

static PyObject *after_fork_in_parent(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    own_forks--;
    forks--;
    return Py_NewRef(Py_None);
}

/* A hook cannot cancel a fork, so the child of one whose wait was interrupted ends at once. */
static PyObject *after_fork_in_child(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    if (held.type)
        _exit(128 + SIGINT);
    own_forks--;
    forks = own_forks;
    calls = own_calls;
    return Py_NewRef(Py_None);
}

PyMethodDef fork_methods[] = {
    {"before_fork", before_fork, METH_NOARGS, NULL},
    {"after_fork_in_parent", after_fork_in_parent, METH_NOARGS, NULL},
    {"after_fork_in_child", after_fork_in_child, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

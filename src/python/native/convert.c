/* Between Python's values and exceptions and the library's. */
#include "python/native/native.h"

#include <time.h>

#define SECONDS_BETWEEN_POLLS 0.05

PyObject *raise_failure(minebase_status status, const char *message)
{
    PyObject *const errors = PyErr_Occurred() ? NULL : PyImport_ImportModule("minebase._errors");
    if (errors)
        Py_XDECREF(PyObject_CallMethod(errors, "fail", "iy", status, message));
    Py_XDECREF(errors);
    return NULL;
}

static int out_of_range(PyObject *value)
{
    PyErr_Format(PyExc_ValueError, "%S is out of range", value);
    return 0;
}

int to_int(PyObject *value, void *number)
{
    int overflow = 0;
    const long wide = PyLong_AsLongAndOverflow(value, &overflow);
    if (wide == -1 && PyErr_Occurred())
        return 0;
    if (overflow || wide < INT_MIN || wide > INT_MAX)
        return out_of_range(value);
    *(int *)number = (int)wide;
    return 1;
}

int to_uint64(PyObject *value, void *number)
{
    PyObject *const whole = PyNumber_Index(value);
    if (!whole)
        return 0;
    *(uint64_t *)number = PyLong_AsUnsignedLongLong(whole);
    Py_DECREF(whole);
    if (!PyErr_Occurred())
        return 1;
    PyErr_Clear();
    return out_of_range(value);
}

int to_case(PyObject *triple, void *c)
{
    minebase_case *const result = c;
    return PyArg_ParseTuple(triple, "O&O&O&", to_int, &result->rows, to_int, &result->cols, to_int,
                            &result->mines);
}

int to_click(PyObject *value, void *click)
{
    click_argument *const result = click;
    result->pointer = value == Py_None ? NULL : &result->cell;
    return !result->pointer || PyArg_Parse(value, "(O&O&);a click is a pair of row and column",
                                           to_int, &result->cell.row, to_int, &result->cell.col);
}

/* A count's total is in nanoseconds. When generating boards, the total is a number of cases, which
 * is always too small to cause the warning. */
static void warn_if_long(long_call *call, uint64_t total)
{
    const double minutes = (double)total / 60e9;
    if (minutes <= 1 || call->has_warned)
        return;
    call->has_warned = true;
    PyObject *const errors = PyImport_ImportModule("minebase._errors");
    if (errors)
        Py_XDECREF(PyObject_CallMethod(errors, "warn_of_long_count", "d", minutes));
    Py_XDECREF(errors);
}

bool report_progress(void *context, uint64_t Py_UNUSED(done), uint64_t total)
{
    long_call *const call = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    if (!call->is_main_thread || now - call->last_poll < SECONDS_BETWEEN_POLLS)
        return true;
    call->last_poll = now;
    PyEval_RestoreThread(call->thread);
    warn_if_long(call, total);
    const bool is_interrupted = PyErr_Occurred() || PyErr_CheckSignals() < 0;
    call->thread = PyEval_SaveThread();
    return !is_interrupted;
}

int to_long_call(PyObject *triple, void *call)
{
    long_call *const result = call;
    *result = (long_call){.effort = {.progress = report_progress, .context = call}};
    return PyArg_ParseTuple(triple, "O&O&p", to_int, &result->effort.threads, to_uint64,
                            &result->effort.memory, &result->is_main_thread);
}
